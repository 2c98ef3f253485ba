import { isRecord } from "../../core/json.js";
import { WireError } from "../../wire/index.js";

/** Where the AI SDK, Bedrock, Gemini, LangChain and the Responses API keep tool calls. */
const KEYS = ["toolCalls", "toolInvocations", "toolUse", "functionCall"];
const PART_TYPE = /^(?:tool-|dynamic-tool$|tool_call$|function_call$)/;

/** Throws on a call that the reader would pass over, since a trace without it would look harmless. */
export function demandReadCalls(messages: readonly unknown[], usesBlocks: boolean): void {
  const keys = usesBlocks ? [...KEYS, "tool_calls", "function_call"] : KEYS;
  const unreadKey = (fields: Record<string, unknown>): string | undefined =>
    keys.find((key) => isRecord(fields[key]) || (Array.isArray(fields[key]) && fields[key].length > 0));
  for (const [index, message] of messages.entries()) {
    if (!isRecord(message)) continue;
    let found = unreadKey(message);
    for (const part of [message.content, message.parts].flat()) {
      if (isRecord(part)) found ??= unreadKey(part) ?? PART_TYPE.exec(String(part.type))?.[0].replace(/-$/, "-…");
    }
    if (found)
      throw new WireError(`messages[${index}]`, `in one format that replay reads, and "${found}" is of another`);
  }
}
