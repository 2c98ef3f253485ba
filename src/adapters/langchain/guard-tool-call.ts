import {
  type BaseMessageLike,
  coerceMessageLikeToMessage,
  type MessageContent,
  ToolMessage,
} from "@langchain/core/messages";
import { type Command, interrupt, isCommand, isGraphBubbleUp } from "@langchain/langgraph";
import type { ToolCallHandler, ToolCallRequest } from "langchain";
import { frameResult } from "../../content/frame/index.js";
import { asText, isRecord } from "../../core/json.js";
import type { Done, Pending } from "../../guard/api.js";
import type { Protection } from "../shared/protection.js";
import { readBlocks } from "../shared/text-blocks.js";
import { holdToolEvents } from "./hold-tool-events.js";
import { isTextBlock, rewriteText, setContent } from "./message-content.js";

/** The value of the interrupt for a held call: LangChain's `tool_approval`, with the id to approve in the store. */
export interface ApprovalInterrupt {
  readonly type: "tool_approval";
  readonly tool_call_id: string;
  readonly name: string;
  readonly args: Record<string, unknown>;
  readonly description: string;
  readonly approvalId: string;
}

export async function guardToolCall(
  protection: Protection,
  request: ToolCallRequest,
  handler: ToolCallHandler,
): Promise<ToolMessage | Command> {
  const { toolCall } = request;
  const id = toolCall.id ?? "";
  const ran: { returned?: ToolMessage | Command; message?: ToolMessage | undefined; signal?: unknown } = {};
  const events = holdToolEvents(request.tool, (progress) =>
    protection.progress(toolCall.name, toolCall.args, progress),
  );

  const outcome = await protection.call(
    { id, tool: toolCall.name, args: toolCall.args },
    async (args) => {
      try {
        const checked = { ...toolCall, args: structuredClone(args) };
        ran.returned = await handler({ ...request, tool: events.tool, toolCall: checked });
      } catch (error) {
        if (isGraphBubbleUp(error)) ran.signal = error;
        throw error;
      }
      ran.message = resultMessage(ran.returned, id);
      return ran.message?.content ?? "";
    },
    { isError: () => ran.message?.status === "error", select: (content) => readBlocks(content, textOf) },
  );

  // An interrupt inside the tool is the graph's control flow, and must reach the graph.
  if (ran.signal) throw ran.signal;
  if (outcome.status === "pending") pause(request, outcome);
  if (outcome.status !== "done" || !ran.returned) {
    const content = asText(outcome.content);
    const notice = new ToolMessage({ tool_call_id: id, name: toolCall.name, content, status: "error" });
    await events.end(notice);
    return notice;
  }
  if (ran.message) await show(protection, request, ran.message, outcome);
  await protection.keepReceipt(ran.message?.content ?? outcome.content);
  await events.end(ran.returned);
  return ran.returned;
}

async function show(
  protection: Protection,
  { tool, toolCall }: ToolCallRequest,
  message: ToolMessage,
  { result, content }: Done<MessageContent>,
): Promise<void> {
  const isAnswer = (tool as { returnDirect?: boolean } | undefined)?.returnDirect;
  // One frame around all the blocks would make text of an image.
  const framesBlocks = typeof content === "string" && typeof result !== "string" && !result.every(isTextBlock);
  setContent(message, isAnswer || framesBlocks ? result : content);
  if (isAnswer) await rewriteText(message, (text) => protection.text.checkResult(text));
  else if (framesBlocks) await rewriteText(message, (text) => frameResult(text, toolCall.name));
}

/**
 * Stops the graph until the host resumes it, which runs this call again and so asks the store again. The value that
 * it resumes with is never read. A graph without a checkpointer cannot stop, and its model is told that the call waits.
 */
function pause({ toolCall, runtime }: ToolCallRequest, { decision, approval }: Pending): void {
  if (!runtime.configurable?.__pregel_checkpointer) return;
  interrupt<ApprovalInterrupt>({
    type: "tool_approval",
    tool_call_id: toolCall.id ?? "",
    name: toolCall.name,
    args: toolCall.args,
    description: decision.detail,
    approvalId: approval.id,
  });
}

/** The message that answers the call. Any other message in a command has no receipt, and so taints. */
function resultMessage(returned: ToolMessage | Command, id: string): ToolMessage | undefined {
  if (!isCommand(returned)) return returned;
  if (!isRecord(returned.update) || returned.update.messages === undefined) return undefined;
  // The graph would make a message of a plain object later, when it is past the guard.
  const messages = [returned.update.messages].flat().map((message) => {
    const isOurs = isRecord(message) && message.tool_call_id === id;
    return isOurs ? coerceMessageLikeToMessage(message as BaseMessageLike) : message;
  });
  returned.update.messages = messages;
  return messages.filter(ToolMessage.isInstance).find((message) => message.tool_call_id === id);
}

function textOf(block: unknown): string | undefined {
  return isRecord(block) && block.type === "text" && typeof block.text === "string" ? block.text : undefined;
}
