import type { Editor } from "../editor.js";
import { type Fields, objectsAt, textAt, WireError } from "../shape.js";
import { signatureFor } from "../signed-reasoning.js";
import { editCalls, keepsOther, type ToolUse } from "./edit-calls.js";
import { readAnthropicCall } from "./read-messages.js";

export async function editReply(body: Fields, editor: Editor): Promise<void> {
  if (!Array.isArray(body.content)) throw new WireError("content", "a list");
  const answer = editor.passage("answer");
  const content: Fields[] = [];
  const uses: ToolUse[] = [];
  let text = "";
  for (const block of objectsAt(body.content, "content")) {
    const call = readAnthropicCall(block, "content");
    if (call) uses.push({ block, call });
    else if (block.type === "text") {
      const shown = await answer.part(textAt(block.text, "text"));
      text += shown;
      // The API refuses an empty text block when the client sends it back.
      if (shown) content.push({ ...block, text: shown });
    } else if (block.type === "thinking") {
      const thinking = await editor.passage("reasoning").part(textAt(block.thinking, "thinking"));
      content.push({ ...block, thinking, signature: signatureFor(thinking, block) });
    } else if (await keepsOther(block, editor)) content.push(block);
  }
  const { blocks, stopReason } = await editCalls(uses, { text, stopReason: body.stop_reason }, editor);
  Object.assign(body, { content: [...content, ...blocks], stop_reason: stopReason }, editor.summary());
}
