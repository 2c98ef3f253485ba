import type { Guard, SessionOptions } from "../../guard/api.js";
import type { Provider } from "../../wire/index.js";
import type { Identity, OriginOptions, Tokens } from "../http/index.js";

export interface UpstreamOptions {
  /** As that provider's own client takes it: with `/v1` for OpenAI, without it for Anthropic. */
  readonly baseUrl: string;
  /** The provider's key. Clients never see it. */
  readonly apiKey?: string | undefined;
}

/** What the operator knows about the conversations that clients send. */
export interface LabelOptions {
  /** `own-words`: user messages hold nothing but what the user typed. Default: they may hold documents. */
  readonly userMessages?: "documents" | "own-words" | undefined;
  /** `yaml`: tool results that are not JSON were written by a YAML serialiser. Default: they are plain text. */
  readonly toolResults?: "json" | "yaml" | undefined;
  /** Tool definitions come from third parties, so those that the policy does not pin taint the session. */
  readonly remoteTools?: boolean | undefined;
}

export interface ProxyOptions extends LabelOptions, OriginOptions {
  readonly guard: Guard;
  readonly tokens: Tokens;
  readonly upstreams: Readonly<Partial<Record<Provider, UpstreamOptions>>>;
  /** The largest request, and the largest reply. Default: 32 MiB. */
  readonly maxBodyBytes?: number | undefined;
  /** Chooses the session of a request. Default: by the `x-esclusa-session` header, or else by the token. */
  readonly session?: ((identity: Identity, request: Request) => SessionOptions | Promise<SessionOptions>) | undefined;
  /** Told of each fault that the client is not told the cause of. */
  readonly onError?: ((error: unknown) => void) | undefined;
}
