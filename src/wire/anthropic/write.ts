import { parseJson } from "../../core/json.js";
import type { Reply } from "../format.js";
import { piecesOf, type ServerEvent, typedEvent } from "../server-events.js";
import type { Fields } from "../shape.js";

export function writeReply({ id, model, text, calls, usage }: Reply): Fields & { content: Fields[] } {
  const uses = calls.map((call) => ({
    type: "tool_use",
    id: call.id,
    name: call.tool,
    input: parseJson(call.args) ?? call.args,
  }));
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: text ? [{ type: "text", text }, ...uses] : uses,
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: { input_tokens: usage?.input ?? 0, output_tokens: usage?.output ?? 0 },
  };
}

export function writeStream(reply: Reply): ServerEvent[] {
  const { content, stop_reason, ...message } = writeReply(reply);
  return [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...content.flatMap((block, index) => blockEvents(block, index, piecesOf)),
    { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage: message.usage },
    { type: "message_stop" },
  ].map(typedEvent);
}

/** The events of one whole text or `tool_use` block. */
export function blockEvents(block: Fields, index: number, split = (text: string): string[] => [text]): Fields[] {
  const isText = block.type === "text";
  const deltas = isText
    ? split(String(block.text)).map((text) => ({ type: "text_delta", text }))
    : split(JSON.stringify(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json }));
  return [
    { type: "content_block_start", index, content_block: { ...block, ...(isText ? { text: "" } : { input: {} }) } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

export function writeError(code: string, message: string): ServerEvent {
  return typedEvent({ type: "error", error: { type: "api_error", code, message } });
}
