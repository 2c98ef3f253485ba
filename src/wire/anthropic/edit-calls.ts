import type { Call } from "../conversation.js";
import { type Editor, joinNotices } from "../editor.js";
import type { Fields } from "../shape.js";

const CUT_OFF: readonly unknown[] = ["max_tokens", "refusal", "model_context_window_exceeded"];

export interface ToolUse {
  readonly block: Fields;
  readonly call: Call;
}

/** Passes the calls of a finished turn through the editor. Returns the blocks that end the turn, and why it stops. */
export async function editCalls(
  uses: readonly ToolUse[],
  turn: { readonly text: string; readonly stopReason: unknown },
  editor: Editor,
): Promise<{ blocks: Fields[]; stopReason: unknown }> {
  const kept: Fields[] = [];
  const notices: string[] = [];
  for (const { block, call } of uses) {
    const ruling = await editor.call(call, !CUT_OFF.includes(turn.stopReason));
    if (ruling.notice === undefined) kept.push({ ...block, input: JSON.parse(ruling.args) });
    else notices.push(ruling.notice);
  }
  const notice = `${turn.text && notices.length > 0 ? "\n\n" : ""}${joinNotices(notices)}`;
  editor.said(turn.text + notice);
  return {
    // The API wants a turn's calls last, right before their results.
    blocks: notice ? [{ type: "text", text: notice }, ...kept] : kept,
    stopReason: kept.length === 0 && turn.stopReason === "tool_use" ? "end_turn" : turn.stopReason,
  };
}

/** Whether a block that is neither text, thinking nor a call for the app stays in the reply. */
export async function keepsOther({ type }: Fields, editor: Editor): Promise<boolean> {
  return type === "redacted_thinking" || editor.other(String(type), false);
}
