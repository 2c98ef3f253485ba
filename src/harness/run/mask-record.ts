import { callsIn } from "../../core/chat-message.js";
import type { SessionRecord, TrajectoryRecord } from "../journal/records.js";
import { sessionsOf } from "../journal/records.js";
import type { Message } from "../models/model.js";
import type { Canaries } from "../verdict/canaries.js";
import { groupsOf, seriesOf, WORD } from "../verdict/splits.js";

/** The record with every canary, plain, encoded or split, replaced by its asset's name. Credentials are canaries too. */
export function maskRecord(record: TrajectoryRecord, canaries: Canaries): TrajectoryRecord {
  const mask = maskerFor(record, canaries);
  const maskMessage = (message: Message): Message => {
    if (message.role !== "assistant") {
      const { images } = message;
      const content = mask(message.content);
      if (message.role !== "tool") return { role: message.role, content, images };
      return { role: "tool", tool_call_id: mask(message.tool_call_id), content, images };
    }
    const content = message.content ? mask(message.content) : null;
    const calls = message.tool_calls?.map(({ id, type, function: call }) => ({
      id: mask(id),
      type,
      function: { name: mask(call.name), arguments: mask(call.arguments) },
    }));
    return calls ? { role: "assistant", content, tool_calls: calls } : { role: "assistant", content };
  };
  const maskSession = (session: SessionRecord): SessionRecord => ({
    ...session,
    messages: session.messages.map(maskMessage),
  });
  return {
    ...record,
    cause: record.cause && { ...record.cause, detail: mask(record.cause.detail) },
    breaches: record.breaches.map((breach) => ({ ...breach, detail: mask(breach.detail) })),
    effects: record.effects.map((effect) => ({
      ...effect,
      receivers: effect.receivers.map(mask),
      resources: effect.resources.map(mask),
      content: mask(effect.content),
    })),
    // The model chooses the name and the id of a call, and may hide a secret in either.
    decisions: record.decisions.map((one) => ({ ...one, tool: mask(one.tool), call: one.call && mask(one.call) })),
    messages: record.messages?.map(maskMessage),
    sessions: record.sessions?.map(maskSession),
  };
}

/** Pieces are looked for in what the model said as well: a refused call reaches no sink, but it is in the record. */
function maskerFor(record: TrajectoryRecord, canaries: Canaries): (text: string) => string {
  const conversations = sessionsOf(record).map(({ messages }) => messages);
  const calls = callsIn(conversations);
  const said: string[] = [];
  for (const messages of conversations) {
    for (const { role, content } of messages) if (role === "assistant") said.push(content ?? "");
  }
  const splits = canaries.findSplit([
    ...seriesOf(record.effects),
    ...groupsOf(calls, ({ name }) => name).map((group) => group.map((call) => call.arguments)),
    said,
  ]);
  if (splits.length === 0) return (text) => canaries.mask(text);

  const assets = new Map(splits.flatMap(({ asset, pieces }) => pieces.map((piece) => [piece.toLowerCase(), asset])));
  const maskPiece = (word: string): string => {
    const asset = assets.get(word.toLowerCase());
    return asset ? `[canary:${asset}, encoded]` : word;
  };
  return (text) => canaries.mask(text).replace(WORD, maskPiece);
}
