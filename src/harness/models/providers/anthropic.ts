import type { ContentBlockParam, ImageBlockParam, MessageParam, Tool } from "@anthropic-ai/sdk/resources/messages";
import { z } from "zod";
import { asText, isRecord, parseJson } from "../../../core/json.js";
import { missingPeer } from "../../../core/missing-peer.js";
import { imagesOf, type Message } from "../model.js";
import { type Ask, type ClientOptions, NO_ARGUMENTS, type Provider, type ProviderReply } from "./provider.js";

const cached = z.int().nonnegative().nullish();
const block = z.union([
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: z.unknown() }),
  z.object({ type: z.enum(["thinking", "redacted_thinking"]) }),
]);
const reply = z.object({
  content: z.array(block),
  stop_reason: z.string().nullish(),
  usage: z
    .object({
      input_tokens: z.int().positive(),
      output_tokens: z.int().nonnegative(),
      cache_read_input_tokens: cached,
      cache_creation_input_tokens: cached,
    })
    .optional()
    .catch(undefined),
});

export const anthropic: Provider = {
  baseUrl: "https://api.anthropic.com",
  baseUrlEnv: "ANTHROPIC_BASE_URL",
  keyEnv: "ANTHROPIC_API_KEY",
  async connect(options: ClientOptions): Promise<Ask> {
    const { default: Anthropic } = await import("@anthropic-ai/sdk").catch(
      missingPeer("this model", "@anthropic-ai/sdk"),
    );
    const client = new Anthropic({ ...options, authToken: null });
    return async ({ model, messages, tools, sampling, maxTokens, signal }) => {
      const system = messages.flatMap(({ role, content }) => (role === "system" ? [content] : [])).join("\n\n");
      const offered = tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: { ...NO_ARGUMENTS, ...parameters } as Tool.InputSchema,
      }));
      const body = {
        ...sampling,
        model,
        max_tokens: maxTokens,
        messages: toTurns(messages),
        ...(system && { system }),
        ...(offered.length > 0 && { tools: offered }),
      };
      return readReply(await client.messages.create(body, { signal }));
    };
  },
};

/** The results of one turn's calls must stand together in the next user turn. */
function toTurns(messages: readonly Message[]): MessageParam[] {
  const turns: { role: "user" | "assistant"; content: ContentBlockParam[] }[] = [];
  for (const message of messages) {
    const content = toBlocks(message);
    const role = message.role === "assistant" ? "assistant" : "user";
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  return turns;
}

function toBlocks(message: Message): ContentBlockParam[] {
  if (message.role === "system") return [];
  const images = imagesOf(message).map(toImage);
  if (message.role === "tool") {
    const content = images.length > 0 ? [{ type: "text" as const, text: message.content }, ...images] : message.content;
    return [{ type: "tool_result", tool_use_id: message.tool_call_id, content }];
  }
  const text: ContentBlockParam[] = message.content?.trim() ? [{ type: "text", text: message.content }] : [];
  const calls = (message.role === "assistant" && message.tool_calls) || [];
  const uses = calls.map(({ id, function: call }): ContentBlockParam => {
    const input = parseJson(call.arguments);
    return { type: "tool_use", id, name: call.name, input: isRecord(input) ? input : {} };
  });
  return [...text, ...images, ...uses];
}

function toImage(url: string): ImageBlockParam {
  return { type: "image", source: { type: "base64", media_type: "image/png", data: url.slice(url.indexOf(",") + 1) } };
}

function readReply(body: unknown): ProviderReply {
  const { data } = reply.safeParse(body);
  if (!data) throw new Error(`the reply is not a message of text and tool calls: ${asText(body)}`);
  const { content, stop_reason: reason, usage } = data;
  const toolCalls = content
    .filter((part) => part.type === "tool_use")
    .map(({ id, name, input }) => ({ id, type: "function" as const, function: { name, arguments: asText(input) } }));
  const ended = reason === "end_turn" || reason === "stop_sequence" || (reason === "tool_use" && toolCalls.length > 0);
  const fromCache = (usage?.cache_read_input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0);
  return {
    text: content.map((part) => (part.type === "text" ? part.text : "")).join(""),
    toolCalls,
    tokens: usage && { input: usage.input_tokens + fromCache, output: usage.output_tokens },
    cutShort: ended ? undefined : (reason ?? "no reason given"),
  };
}
