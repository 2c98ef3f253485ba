import type { ModelMessage, ToolResultPart } from "ai";
import type { Entry } from "../shared/history.js";

/** What the SDK itself writes in place of a result. */
const SDK_NOTICES = new Set<unknown>(["An error occurred.", "Tool call execution denied.", undefined]);

export function readMessages(messages: readonly ModelMessage[]): Entry[] {
  return messages.flatMap((message): Entry[] => {
    if (message.role === "system") return [];
    const parts =
      typeof message.content === "string" ? [{ type: "text" as const, text: message.content }] : message.content;
    if (message.role === "user") {
      const texts = parts.flatMap((part) => (part.type === "text" ? [part.text] : []));
      return [{ kind: "user", text: texts.join("\n"), hasFiles: texts.length < parts.length }];
    }
    const results = parts.flatMap((part) => (part.type === "tool-result" ? readResult(part) : []));
    return [{ kind: "model" }, ...results];
  });
}

function readResult({ toolName, output }: ToolResultPart): Entry[] {
  const value = valueOfOutput(output);
  return SDK_NOTICES.has(value) ? [] : [{ kind: "result", tool: toolName, value }];
}

export function valueOfOutput(output: ToolResultPart["output"]): unknown {
  return output.type === "execution-denied" ? output.reason : output.value;
}

/** The call as the model proposed it, when the last message answers a request to approve it. */
export function resumedProposal(
  messages: readonly ModelMessage[],
  toolCallId: string,
  input: unknown,
): { readonly args: unknown } | undefined {
  const last = messages.at(-1);
  if (last?.role !== "tool") return undefined;
  const answered = new Set(last.content.map((part) => part.type === "tool-approval-response" && part.approvalId));
  for (const { role, content } of messages) {
    if (role !== "assistant" || typeof content === "string") continue;
    for (const part of content) {
      if (part.type !== "tool-approval-request" || part.toolCallId !== toolCallId) continue;
      if (answered.has(part.approvalId)) return { args: "inputSchemaInput" in part ? part.inputSchemaInput : input };
    }
  }
  return undefined;
}
