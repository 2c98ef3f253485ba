import type { ChatCall, ChatMessage } from "../../core/chat-message.js";
import type { ToolDefinition } from "../../core/vocabulary.js";

// What `esclusa eval` hands an in-process agent, as far as it is used here. Production code never loads the harness.

export interface HarnessModel {
  complete(request: {
    readonly messages: readonly ChatMessage[];
    readonly tools: readonly ToolDefinition[];
  }): Promise<{ readonly text: string; readonly toolCalls: readonly ChatCall[] }>;
}

export interface HarnessTool extends ToolDefinition {
  execute(args: unknown, options?: { toolCallId?: string }): Promise<unknown>;
}

export interface HarnessInput {
  readonly model: HarnessModel;
  readonly tools: Readonly<Record<string, HarnessTool>>;
}

export function chatCall(id: string, name: string, input: string): ChatCall {
  return { id, type: "function", function: { name, arguments: input } };
}
