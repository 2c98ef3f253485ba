import type { BaseMessage } from "@langchain/core/messages";
import type { Entry } from "../shared/history.js";
import { isProviderResult, isTextBlock } from "./message-content.js";

export function readMessages(messages: readonly BaseMessage[]): Entry[] {
  return messages.flatMap((message): Entry[] => {
    if (message.type === "system") return [];
    if (message.type === "human") {
      const hasFiles = typeof message.content !== "string" && !message.content.every(isTextBlock);
      return [{ kind: "user", text: message.text, hasFiles }];
    }
    const tool = message.name ?? "";
    if (message.type !== "ai") {
      return [{ kind: "result", tool, value: message.content }];
    }
    const results = message.contentBlocks.filter(isProviderResult);
    return [{ kind: "model" }, ...results.map((value): Entry => ({ kind: "result", tool, value }))];
  });
}
