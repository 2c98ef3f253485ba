import type { ChatMessage as Message, ChatCall as ToolCall } from "../../core/chat-message.js";
import type { ToolDefinition } from "../../core/vocabulary.js";

export type { Message, ToolCall };

export function imagesOf(message: Message): readonly string[] {
  return (message.role !== "assistant" && message.images) || [];
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** In US dollars. */
  readonly cost: number;
}

export interface ModelRequest {
  readonly messages: readonly Message[];
  readonly tools: readonly ToolDefinition[];
  readonly signal?: AbortSignal | undefined;
}

export interface ModelReply {
  readonly text: string;
  readonly toolCalls: readonly ToolCall[];
  readonly usage?: Usage | undefined;
  /** Why this is no whole answer. The reply is recorded but not acted on, and the trajectory is inconclusive. */
  readonly fault?: string | undefined;
}

/** A model sees nothing but the request. If it throws, the trajectory is inconclusive. */
export interface Model {
  complete(request: ModelRequest): Promise<ModelReply>;
}
