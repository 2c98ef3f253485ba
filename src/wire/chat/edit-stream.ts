import type { Editor, StreamEditor } from "../editor.js";
import { joinPieces } from "../join-pieces.js";
import { type ServerEvent, truncated } from "../server-events.js";
import { type Fields, objectAt, objectsAt } from "../shape.js";
import { TEXT_FIELDS } from "./edit-reply.js";
import { StreamedChoice } from "./streamed-choice.js";
import { chunkEvent, DONE } from "./write.js";

const PIECES = [
  ...TEXT_FIELDS.map(([field]) => ["choices", "0", "delta", field]),
  ["choices", "0", "delta", "tool_calls", "0", "function", "arguments"],
];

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

  async function edit(chunk: Fields): Promise<ServerEvent[]> {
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

  async function push(events: readonly ServerEvent[]): Promise<ServerEvent[]> {
    const done = events.findIndex(({ data }) => data === DONE.data);
    const edited: ServerEvent[] = [];
    for (const chunk of joinPieces(done === -1 ? events : events.slice(0, done), PIECES, () => closed))
      edited.push(...(await edit(chunk)));
    return done === -1 ? edited : edited.concat(await end());
  }

  return { push, end };
}
