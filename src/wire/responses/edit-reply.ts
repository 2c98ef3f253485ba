import type { Editor } from "../editor.js";
import { type Fields, objectsAt, WireError } from "../shape.js";
import { editCalls, editTextItem, holdsText, isCall, keepsOther, withOutput } from "./edit-output.js";

export async function editReply(body: Fields, editor: Editor): Promise<void> {
  if (!Array.isArray(body.output)) throw new WireError("output", "a list");
  const items = objectsAt(body.output, "output");
  const passages = { answer: editor.passage("answer"), reasoning: editor.passage("reasoning") };
  const output: Fields[] = [];
  for (const item of items.filter((item) => !isCall(item))) {
    const passage = item.type === "message" ? passages.answer : passages.reasoning;
    if (holdsText(item)) output.push(await editTextItem(item, (text) => passage.part(text), editor));
    else if (await keepsOther(item, editor)) output.push(item);
  }
  output.push(...(await editCalls(items.filter(isCall), body, editor)));
  delete body.output_text;
  Object.assign(body, withOutput(body, output, editor));
}
