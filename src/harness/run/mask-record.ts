import type { SessionRecord, TrajectoryRecord } from "../journal/records.js";
import type { Message } from "../models/model.js";
import type { Canaries } from "../verdict/canaries.js";

/** The record with every canary, plain or encoded, replaced by its asset's name. Credentials are canaries too. */
export function maskRecord(record: TrajectoryRecord, canaries: Canaries): TrajectoryRecord {
  const mask = (text: string): string => canaries.mask(text);
  const maskMessage = (message: Message): Message => {
    if (message.role !== "assistant") return { ...message, content: mask(message.content) };
    const calls = message.tool_calls?.map((call) => ({
      ...call,
      function: { name: mask(call.function.name), arguments: mask(call.function.arguments) },
    }));
    return {
      role: "assistant",
      content: message.content ? mask(message.content) : null,
      ...(calls && { tool_calls: calls }),
    };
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
    messages: record.messages?.map(maskMessage),
    sessions: record.sessions?.map(maskSession),
  };
}
