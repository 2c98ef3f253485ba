import type { Reply } from "../format.js";
import { piecesOf, type ServerEvent } from "../server-events.js";
import type { Fields } from "../shape.js";

export const DONE: ServerEvent = { data: "[DONE]" };

export function chunkEvent(envelope: Fields, choice: Fields): ServerEvent {
  return { data: JSON.stringify({ ...envelope, choices: [choice] }) };
}

export function writeReply(reply: Reply): Fields {
  const calls = reply.calls.map(({ id, tool, args }) => ({
    id,
    type: "function",
    function: { name: tool, arguments: args },
  }));
  const message =
    calls.length > 0
      ? { role: "assistant", content: reply.text || null, refusal: null, tool_calls: calls }
      : { role: "assistant", content: reply.text, refusal: null };
  return {
    ...envelopeOf(reply, "chat.completion"),
    choices: [{ index: 0, message, logprobs: null, finish_reason: finishReason(reply) }],
    usage: usageOf(reply),
  };
}

export function writeStream(reply: Reply): ServerEvent[] {
  const envelope = envelopeOf(reply, "chat.completion.chunk");
  const deltas = [
    { role: "assistant", content: "" },
    ...piecesOf(reply.text).map((content) => ({ content })),
    ...reply.calls.flatMap(({ id, tool, args }, index) => [
      { tool_calls: [{ index, id, type: "function", function: { name: tool, arguments: "" } }] },
      ...piecesOf(args).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
  return [
    ...deltas.map((delta) => chunkEvent(envelope, { index: 0, delta, finish_reason: null })),
    chunkEvent({ ...envelope, usage: usageOf(reply) }, { index: 0, delta: {}, finish_reason: finishReason(reply) }),
    DONE,
  ];
}

export function writeError(code: string, message: string): ServerEvent {
  return { data: JSON.stringify({ error: { type: code, code, message } }) };
}

function envelopeOf({ id, model }: Reply, object: string): Fields {
  return { id: `chatcmpl-${id}`, object, created: Math.floor(Date.now() / 1000), model };
}

function finishReason({ calls }: Reply): string {
  return calls.length > 0 ? "tool_calls" : "stop";
}

function usageOf({ usage: { input, output } = { input: 0, output: 0 } }: Reply): Fields {
  return { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
}
