import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { Protection } from "../shared/protection.js";
import { rewriteText } from "./message-content.js";

interface Structured {
  readonly structuredResponse: unknown;
  readonly messages: readonly BaseMessage[];
}

/**
 * With a tool strategy the answer arrives as a call's arguments, not as text, and LangChain writes it into two
 * messages of its own. Both are the model's text still.
 */
export async function checkStructured<Response>(protection: Protection, response: Response): Promise<Response> {
  const { structuredResponse, messages } = response as Structured;
  const [, ...echoes] = messages;
  const { text, receipts } = protection;
  for (const echo of echoes) {
    await rewriteText(echo, (piece) => text.check(piece, AIMessage.isInstance(echo) ? "reasoning" : "json"));
    await receipts.add("content", echo.content);
  }
  if (echoes.length === 0) return response;
  return { ...response, structuredResponse: JSON.parse(await text.check(JSON.stringify(structuredResponse), "json")) };
}
