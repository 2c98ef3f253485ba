import type { Editor, StreamEditor } from "../editor.js";
import { readEvent, type ServerEvent, truncated } from "../server-events.js";
import { type Fields, objectAt, objectsAt } from "../shape.js";
import { StreamedChoice } from "./streamed-choice.js";
import { chunkEvent, DONE } from "./write.js";

export function editStream(editor: Editor): StreamEditor {
  const choices = new Map<unknown, StreamedChoice>();
  /** Chunks that must come after the finish reasons, such as the one with the usage. */
  const closing: ServerEvent[] = [];
  let envelope: Fields = {};
  let closed = false;

  async function editChoice({ delta, finish_reason, message: _, ...rest }: Fields): Promise<Fields> {
    const index = rest.index ?? 0;
    const choice = choices.get(index) ?? new StreamedChoice(editor);
    choices.set(index, choice);
    choice.finishReason = finish_reason || choice.finishReason;
    // Log probabilities would spell out text that is held back.
    return { ...rest, delta: await choice.push(objectAt(delta ?? {}, "delta")), logprobs: null, finish_reason: null };
  }

  async function end(): Promise<ServerEvent[]> {
    if (closed) return [];
    closed = true;
    if (choices.size === 0 || [...choices.values()].some((choice) => !choice.finishReason)) throw truncated();
    const events: ServerEvent[] = [];
    for (const [index, choice] of choices) {
      const { delta, finishReason } = await choice.end();
      if (Object.keys(delta).length > 0) events.push(chunkEvent(envelope, { index, delta, finish_reason: null }));
      events.push(chunkEvent({ ...envelope, ...editor.summary() }, { index, delta: {}, finish_reason: finishReason }));
    }
    return [...events, ...closing, DONE];
  }

  async function push(event: ServerEvent): Promise<ServerEvent[]> {
    if (closed) return [];
    if (event.data === DONE.data) return end();
    const chunk = readEvent(event);
    if (chunk.error) {
      closed = true;
      return [{ data: JSON.stringify({ error: chunk.error }) }];
    }
    const pieces = objectsAt(chunk.choices, "choices");
    const edited: Fields[] = [];
    for (const piece of pieces) edited.push(await editChoice(piece));
    if (chunk.id) envelope = { id: chunk.id, object: chunk.object, created: chunk.created, model: chunk.model };
    if (chunk.usage && [...choices.values()].some((choice) => choice.finishReason)) {
      closing.push({ data: JSON.stringify({ ...chunk, choices: [] }) });
      return edited.map((choice) => chunkEvent(envelope, choice));
    }
    if (pieces.length > 0) chunk.choices = edited;
    return [{ data: JSON.stringify(chunk) }];
  }

  return { push, end };
}
