import { type Editor, joinNotices } from "../editor.js";
import { type Fields, objectsAt } from "../shape.js";
import { readChatCalls } from "./read-messages.js";

const CUT_OFF: readonly unknown[] = ["length", "content_filter"];
const CALLED: readonly unknown[] = ["tool_calls", "function_call"];

export interface EditedCalls {
  /** The `tool_calls` and `function_call` that go on. */
  readonly kept: { tool_calls?: Fields[]; function_call?: Fields };
  /** What to add to the message's text. */
  readonly notice: string;
  readonly finishReason: unknown;
}

/** Passes the calls of one finished message through the editor. */
export async function editCalls(message: Fields, finishReason: unknown, editor: Editor): Promise<EditedCalls> {
  const toolCalls = objectsAt(message.tool_calls, "tool_calls");
  const kept: EditedCalls["kept"] = {};
  const notices: string[] = [];
  for (const [place, call] of readChatCalls(message, "message").entries()) {
    const ruling = await editor.call(call, !CUT_OFF.includes(finishReason));
    if (ruling.notice !== undefined) {
      notices.push(ruling.notice);
      continue;
    }
    const checked = { name: call.tool, arguments: ruling.args };
    const toolCall = toolCalls[place];
    if (!toolCall) {
      kept.function_call = checked;
      continue;
    }
    // Only the half that was read goes on, whichever one a client would look at.
    const { function: _, custom, ...rest } = toolCall;
    kept.tool_calls ??= [];
    kept.tool_calls.push(
      rest.type === "custom" ? { ...rest, custom } : { ...rest, type: "function", function: checked },
    );
  }
  const noneLeft = !kept.tool_calls && !kept.function_call && CALLED.includes(finishReason);
  const notice = `${message.content && notices.length > 0 ? "\n\n" : ""}${joinNotices(notices)}`;
  return { kept, notice, finishReason: noneLeft ? "stop" : finishReason };
}
