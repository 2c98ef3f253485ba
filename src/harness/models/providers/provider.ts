import type { ModelRequest, ToolCall } from "../model.js";

/** What both providers' clients are made with. */
export interface ClientOptions {
  readonly baseURL: string;
  readonly apiKey: string;
  readonly maxRetries: number;
  readonly timeout: number;
  readonly logLevel: "off";
  readonly fetchOptions: { readonly redirect: "error" };
}

export interface ProviderRequest extends ModelRequest {
  readonly model: string;
  readonly maxTokens: number;
  readonly sampling: Readonly<Record<string, unknown>>;
}

export interface ProviderReply {
  readonly text: string;
  readonly toolCalls: readonly ToolCall[];
  /** Absent when the server reports none. */
  readonly tokens: { readonly input: number; readonly output: number } | undefined;
  /** The provider's word for why the reply ended, if the model did not end it itself. */
  readonly cutShort: string | undefined;
}

export type Ask = (request: ProviderRequest) => Promise<ProviderReply>;

export interface Provider {
  readonly baseUrl: string;
  readonly baseUrlEnv: string;
  readonly keyEnv: string;
  connect(options: ClientOptions): Promise<Ask>;
}

export const NO_ARGUMENTS = { type: "object", properties: {} } as const;
