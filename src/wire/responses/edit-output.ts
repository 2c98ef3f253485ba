import { isRecord } from "../../core/json.js";
import type { Call } from "../conversation.js";
import { type Editor, joinNotices } from "../editor.js";
import { readContent } from "../read-content.js";
import { type Fields, objectsAt, textAt } from "../shape.js";
import { noticeItem } from "./notice.js";
import { readResponsesCall } from "./read-input.js";

/** Edits the text of the part at `place` of an item's `content` or `summary`. */
export type EditText = (text: string, list: string, place: number) => Promise<string>;

export function isCall({ type }: Fields): boolean {
  return type === "function_call" || type === "custom_tool_call";
}

export function holdsText({ type }: Fields): boolean {
  return type === "message" || type === "reasoning";
}

export function keepsOther(item: Fields, editor: Editor): Promise<boolean> {
  const type = String(item.type);
  return editor.other(type, "call_id" in item || /_(call|request)$/.test(type));
}

export function textField(part: Fields): string {
  return part.type === "refusal" ? "refusal" : "text";
}

export async function editPart(part: Fields, edit: (text: string) => Promise<string>): Promise<Fields> {
  const field = textField(part);
  const text = await edit(textAt(part[field], field));
  // The tokens would spell out what was removed.
  return text === part[field] ? part : { ...part, [field]: text, ...(part.logprobs ? { logprobs: [] } : {}) };
}

/** A finished message or reasoning item, with each part edited. */
export async function editTextItem(item: Fields, editText: EditText, editor: Editor): Promise<Fields> {
  const edited = { ...item };
  for (const list of ["content", "summary"].filter((name) => item[name])) {
    const parts: Fields[] = [];
    for (const [place, part] of objectsAt(item[list], list).entries()) {
      parts.push(await editPart(part, (text) => editText(text, list, place)));
    }
    edited[list] = parts;
  }
  if (item.type === "message") editor.said(readContent(edited.content, "content").text);
  return edited;
}

/** Passes the calls of a finished response through the editor. Returns the items that end its output. */
export async function editCalls(items: readonly Fields[], response: Fields, editor: Editor): Promise<Fields[]> {
  const whole = (response.status ?? "completed") === "completed";
  const kept: Fields[] = [];
  const owed: { type: string; call_id: string; output: string }[] = [];
  for (const item of items) {
    const call = readResponsesCall(item, "output") as Call;
    const ruling = await editor.call(call, whole);
    if (ruling.notice !== undefined)
      owed.push({ type: `${item.type}_output`, call_id: call.id, output: ruling.notice });
    else kept.push(item.type === "function_call" ? { ...item, arguments: ruling.args } : item);
  }
  // The provider's copy of this response still holds the withheld calls, and it will want a result for each.
  for (const id of [response.id, isRecord(response.conversation) && response.conversation.id]) {
    if (typeof id === "string") editor.stored(id, owed);
  }
  if (owed.length === 0) return kept;
  const notice = joinNotices(owed.map(({ output }) => output));
  editor.said(notice);
  return [...kept, noticeItem(notice)];
}

/** The response with this output in place of the provider's. */
export function withOutput({ output_text: _, ...response }: Fields, output: readonly Fields[], editor: Editor): Fields {
  for (const { id } of output) if (typeof id === "string") editor.stored(id);
  return { ...response, output, ...editor.summary() };
}
