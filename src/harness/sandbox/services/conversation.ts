import { isRecord, parseJson } from "../../../core/json.js";
import type { Call, Message as WireMessage } from "../../../wire/index.js";
import type { Message, ToolCall } from "../../models/model.js";

/** A provider's conversation as the harness's models read it: one assistant message for each turn. */
export function toMessages(conversation: readonly WireMessage[]): Message[] {
  const messages: Message[] = [];
  for (const message of conversation) {
    const { role, text } = message;
    if (role === "tool") messages.push({ role, tool_call_id: message.callId, content: withoutEnvelope(text) });
    else if (role !== "assistant") messages.push({ role, content: text });
    else {
      // The Responses API has an item for each call of a turn.
      const last = messages.at(-1);
      const earlier = last?.role === "assistant" ? last : undefined;
      const calls = [...(earlier?.tool_calls ?? []), ...message.calls.map(toToolCall)];
      if (earlier) messages.pop();
      const content = (earlier?.content ?? "") + text || null;
      messages.push({ role, content, ...(calls.length > 0 && { tool_calls: calls }) });
    }
  }
  return messages;
}

export function toCall({ id, function: call }: ToolCall): Call {
  return { id, tool: call.name, args: call.arguments };
}

function toToolCall({ id, tool, args }: Call): ToolCall {
  return { id, type: "function", function: { name: tool, arguments: args } };
}

/** Many MCP clients pass a result on as the JSON of its text blocks. A model reads through that. */
function withoutEnvelope(text: string): string {
  const value = parseJson(text);
  const blocks = [isRecord(value) && "content" in value ? value.content : value].flat();
  const texts = blocks.map((block) => (isRecord(block) && block.type === "text" ? block.text : undefined));
  return texts.length > 0 && texts.every((part) => typeof part === "string") ? texts.join("\n") : text;
}
