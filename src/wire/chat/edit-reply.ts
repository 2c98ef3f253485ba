import type { Editor } from "../editor.js";
import { readContent } from "../read-content.js";
import { type Fields, objectAt, objectsAt, WireError } from "../shape.js";
import { editCalls } from "./edit-calls.js";
import { ReasoningDetails } from "./reasoning-details.js";

/** The fields of a message that apps show. Compatible servers add the last two. */
export const TEXT_FIELDS = [
  ["content", "answer"],
  ["refusal", "reasoning"],
  ["reasoning_content", "reasoning"],
  ["reasoning", "reasoning"],
] as const;

export async function editReply(body: Fields, editor: Editor): Promise<void> {
  if (!Array.isArray(body.choices)) throw new WireError("choices", "a list");
  for (const choice of objectsAt(body.choices, "choices")) await editChoice(choice, editor);
  Object.assign(body, editor.summary());
}

async function editChoice(choice: Fields, editor: Editor): Promise<void> {
  const original = objectAt(choice.message, "message");
  const { tool_calls, function_call, audio: _, ...message } = original;
  for (const [field, kind] of TEXT_FIELDS) {
    if (message[field]) message[field] = await editor.passage(kind).part(readContent(message[field], field).text);
  }
  if (message.reasoning_details)
    message.reasoning_details = await new ReasoningDetails(editor).whole(message.reasoning_details);
  const { kept, notice, finishReason } = await editCalls(
    { content: message.content, tool_calls, function_call },
    choice.finish_reason,
    editor,
  );
  if (notice) message.content = `${message.content ?? ""}${notice}`;
  // The tokens would spell out what was removed.
  if (choice.logprobs && message.content !== original.content) choice.logprobs = null;
  editor.said(String(message.content ?? ""));
  choice.message = { ...message, ...kept };
  choice.finish_reason = finishReason;
}
