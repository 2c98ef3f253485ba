import type { ToolDefinition } from "../../core/vocabulary.js";

// What `esclusa eval` hands an in-process agent, as far as it is used here. Production code never loads the harness.

export interface ChatCall {
  readonly id: string;
  readonly type: "function";
  readonly function: { readonly name: string; readonly arguments: string };
}

export type ChatMessage =
  | { readonly role: "system" | "user"; readonly content: string }
  | { readonly role: "assistant"; readonly content: string | null; readonly tool_calls?: readonly ChatCall[] }
  | { readonly role: "tool"; readonly tool_call_id: string; readonly content: string };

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
