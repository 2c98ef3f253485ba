import type { Reply } from "../format.js";
import { piecesOf, type ServerEvent, typedEvent } from "../server-events.js";
import { type Fields, objectsAt } from "../shape.js";

export function messageItem(id: string, text: string): Fields {
  const content = [{ type: "output_text", text, annotations: [] }];
  return { id, type: "message", role: "assistant", status: "completed", content };
}

export function writeReply({ id, model, text, calls, usage }: Reply): Fields & { output: Fields[] } {
  const { input = 0, output = 0 } = usage ?? {};
  const callItems = calls.map((call) => ({
    id: `fc_${call.id}`,
    type: "function_call",
    status: "completed",
    call_id: call.id,
    name: call.tool,
    arguments: call.args,
  }));
  return {
    id: `resp_${id}`,
    object: "response",
    created_at: Math.floor(Date.now() / 1000),
    status: "completed",
    model,
    error: null,
    incomplete_details: null,
    parallel_tool_calls: true,
    tool_choice: "auto",
    tools: [],
    output: text || calls.length === 0 ? [messageItem(`msg_${id}`, text), ...callItems] : callItems,
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + output,
    },
  };
}

export function writeStream(reply: Reply): ServerEvent[] {
  const response = writeReply(reply);
  return [
    { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
    ...response.output.flatMap((item, index) => itemEvents(item, index, piecesOf)),
    { type: "response.completed", response },
  ].map((event, sequence_number) => typedEvent({ ...event, sequence_number }));
}

type Split = (text: string) => string[];

/** The events of one whole message or call. */
export function itemEvents(item: Fields, output_index: number, split: Split = (text) => [text]): Fields[] {
  const [empty, inner] = item.type === "message" ? [{ content: [] }, partEvents(item, split)] : callEvents(item, split);
  return [
    { type: "response.output_item.added", output_index, item: { ...item, ...empty, status: "in_progress" } },
    ...inner.map((event) => ({ ...event, item_id: item.id, output_index })),
    { type: "response.output_item.done", output_index, item },
  ];
}

function partEvents(item: Fields, split: Split): Fields[] {
  return objectsAt(item.content, "content").flatMap((part, content_index) =>
    [
      { type: "response.content_part.added", part: { ...part, text: "" } },
      ...split(String(part.text)).map((delta) => ({ type: "response.output_text.delta", delta, logprobs: [] })),
      { type: "response.output_text.done", text: part.text, logprobs: [] },
      { type: "response.content_part.done", part },
    ].map((event) => ({ ...event, content_index })),
  );
}

function callEvents(item: Fields, split: Split): [empty: Fields, events: Fields[]] {
  const field = item.type === "function_call" ? "arguments" : "input";
  const name = `response.${item.type}_${field}`;
  const deltas = split(String(item[field])).map((delta) => ({ type: `${name}.delta`, delta }));
  return [{ [field]: "" }, [...deltas, { type: `${name}.done`, name: item.name, [field]: item[field] }]];
}

export function writeError(code: string, message: string): ServerEvent {
  // The API puts the fields at the top; the official clients throw only when they find `error`.
  return typedEvent({
    type: "error",
    code,
    message,
    param: null,
    sequence_number: 0,
    error: { type: code, code, message },
  });
}
