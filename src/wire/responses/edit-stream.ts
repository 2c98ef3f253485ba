import { isRecord } from "../../core/json.js";
import type { Editor, StreamEditor } from "../editor.js";
import { joinPieces } from "../join-pieces.js";
import { type ServerEvent, truncated, typedEvent } from "../server-events.js";
import { type Fields, objectAt, objectsAt } from "../shape.js";
import { editCalls, holdsText, isCall, keepsOther, withOutput } from "./edit-output.js";
import { StreamedItem } from "./streamed-item.js";
import { itemEvents } from "./write.js";

const PIECES = [["delta"]];
const LAST_EVENTS: readonly unknown[] = ["response.completed", "response.incomplete", "response.failed"];

export function editStream(editor: Editor): StreamEditor {
  const passages = { answer: editor.passage("answer"), reasoning: editor.passage("reasoning") };
  /** The items being sent, by the provider's index. Calls wait for the end, so the client's index differs. */
  const open = new Map<unknown, { index: number; text: StreamedItem | undefined }>();
  const output: Fields[] = [];
  const calls: Fields[] = [];
  let sequence = 0;
  let closed = false;

  async function add(event: Fields, item: Fields): Promise<Fields[]> {
    if (isCall(item) || !(holdsText(item) || (await keepsOther(item, editor)))) return [];
    const passage = item.type === "message" ? passages.answer : passages.reasoning;
    const text = holdsText(item) ? new StreamedItem(passage, editor) : undefined;
    const empty = text ? { ...item, content: item.content && [], summary: item.summary && [] } : item;
    const index = output.push(empty) - 1;
    open.set(event.output_index, { index, text });
    return [{ ...event, output_index: index, item: empty }];
  }

  async function finish(event: Fields, item: Fields): Promise<Fields[]> {
    if (isCall(item)) {
      calls.push(item);
      return [];
    }
    const events = open.has(event.output_index)
      ? []
      : await add({ ...event, type: "response.output_item.added" }, item);
    const sent = open.get(event.output_index);
    if (!sent || output[sent.index]?.type !== item.type) return events;
    open.delete(event.output_index);
    events.push(...((await sent.text?.flush()) ?? []));
    output[sent.index] = (await sent.text?.finish(item)) ?? item;
    events.push({ ...event, item: output[sent.index] });
    return events.map((each) => ({ ...each, output_index: sent.index }));
  }

  async function close(event: Fields, response: Fields): Promise<Fields[]> {
    const events: Fields[] = [];
    const listed = objectsAt(response.output, "output");
    // A cut-off item is never marked done, and some compatible servers list their items only here.
    const announced = output.length > 0;
    for (const [output_index, item] of listed.entries()) {
      if (isCall(item) || (announced && !open.has(output_index))) continue;
      events.push(...(await finish({ type: "response.output_item.done", output_index }, item)));
    }
    const status = event.type === "response.completed" ? response.status : "incomplete";
    for (const item of await editCalls(
      calls.length > 0 ? calls : listed.filter(isCall),
      { ...response, status },
      editor,
    )) {
      events.push(...itemEvents(item, output.push(item) - 1));
    }
    closed = true;
    return [...events, { ...event, response: withOutput(response, output, editor) }];
  }

  async function edit(event: Fields): Promise<Fields[]> {
    if (event.type === "response.output_item.added") return add(event, objectAt(event.item, "item"));
    if (event.type === "response.output_item.done") return finish(event, objectAt(event.item, "item"));
    if (LAST_EVENTS.includes(event.type)) return close(event, objectAt(event.response, "response"));
    if ("output_index" in event) {
      const sent = open.get(event.output_index);
      const events = sent?.text ? await sent.text.push(event) : [event];
      return sent ? events.map((each) => ({ ...each, output_index: sent.index })) : [];
    }
    closed = event.type === "error";
    if (isRecord(event.response)) return [{ ...event, response: withOutput(event.response, [], editor) }];
    // Content that belongs to no item, such as audio, cannot be checked.
    return "delta" in event || "item_id" in event ? [] : [event];
  }

  return {
    async push(events): Promise<ServerEvent[]> {
      const edited: ServerEvent[] = [];
      for (const event of joinPieces(events, PIECES, () => closed))
        for (const each of await edit(event)) edited.push(typedEvent({ ...each, sequence_number: sequence++ }));
      return edited;
    },
    async end(): Promise<ServerEvent[]> {
      if (!closed) throw truncated();
      return [];
    },
  };
}
