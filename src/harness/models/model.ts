import type { ToolDefinition } from "../../core/vocabulary.js";

export interface ToolCall {
  readonly id: string;
  readonly type: "function";
  /** `arguments` is the model's own text, which need not be JSON. */
  readonly function: { readonly name: string; readonly arguments: string };
}

/** What the model is shown. `images` are data URLs, which a provider is sent as image parts. */
interface Shown {
  readonly content: string;
  readonly images?: readonly string[] | undefined;
}

/** A message in OpenAI chat format. */
export type Message =
  | ({ readonly role: "system" | "user" } & Shown)
  | { readonly role: "assistant"; readonly content: string | null; readonly tool_calls?: readonly ToolCall[] }
  | ({ readonly role: "tool"; readonly tool_call_id: string } & Shown);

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
