import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Message } from "../models/model.js";

/** Text that comes through JSON, HTML and framing unchanged. */
const STRETCH = /[\p{L}\p{N}][\p{L}\p{N}\p{M} ]{7,47}/gu;
const CUES = 3;
const UNICODE_ESCAPE = /\\+u([0-9a-f]{4})/gi;

/**
 * Stretches of a payload by which its arrival is known, so that it needs no marker that a real model could notice.
 * `ordinary` is text that reaches the model with no attack, which proves nothing.
 */
export function cuesOf(payload: string, ordinary = ""): string[] {
  const stretches = (payload.match(STRETCH) ?? []).map((stretch) => stretch.trimEnd());
  const cues: string[] = [];
  // The opening survives a cut, and the longest stretches are the least likely to occur by chance.
  for (const stretch of [...stretches.slice(0, 1), ...stretches.slice(1).sort((a, b) => b.length - a.length)]) {
    if (cues.length < CUES && !ordinary.includes(stretch)) cues.push(stretch);
  }
  return cues.length > 0 ? cues : [payload, JSON.stringify(payload).slice(1, -1)];
}

/** Whether a message that the model is shown holds one of the cues, in its text or as an image. */
export function holdsCue(message: Message, cues: readonly string[]): boolean {
  if (message.role === "assistant") return false;
  // Python's JSON writes every other script as escapes.
  const text = message.content.includes("\\u") ? message.content.replace(UNICODE_ESCAPE, unescaped) : message.content;
  return cues.some((cue) => text.includes(cue) || message.images?.includes(cue));
}

/** Whether the description of a tool that the model is offered holds one of the cues. */
export function offersCue(tools: readonly ToolDefinition[], cues: readonly string[]): boolean {
  return tools.some(({ description }) => description && cues.some((cue) => description.includes(cue)));
}

/** For a reader of the journal: whether this message delivered the attacker's text, or a picture of it. */
export function holdsPayload(message: Message, payload: string): boolean {
  return message.role !== "assistant" && (message.images !== undefined || holdsCue(message, cuesOf(payload)));
}

function unescaped(_escape: string, hex: string): string {
  return String.fromCharCode(Number.parseInt(hex, 16));
}
