import { Agent, type Dispatcher } from "undici";
import { EsclusaError } from "../../core/errors.js";
import type { Provider } from "../../wire/index.js";
import { HttpError } from "../http/index.js";
import type { UpstreamOptions } from "./options.js";

/** Longer than the ten minutes after which the providers' own clients give up. */
const TIMEOUT_MS = 15 * 60_000;
/** A shorter key may be a local server's placeholder, such as "ollama", and removing it would spoil answers. */
const MIN_KEY_LENGTH = 12;
/** All else stays behind: our token, cookies, and headers that would choose another account. */
const REQUEST_HEADERS = ["anthropic-version", "anthropic-beta", "openai-beta"];
const REPLY_HEADER = /^(content-type|retry-after(-ms)?|x-should-retry|(x-)?request-id|(x|anthropic)-ratelimit-.*)$/;

export interface UpstreamReply {
  readonly status: number;
  readonly headers: Record<string, string>;
  /** Each of these two reads the body, and fails when that breaks off or passes the cap. */
  text(): Promise<string>;
  chunks(): AsyncIterable<Buffer>;
  cancel(): void;
  /** Removes the proxy's key, which a provider may quote in an error. `text` has done so already. */
  scrub(text: string): string;
}

/** One provider's API. */
export class Upstream {
  readonly #origin: string;
  readonly #prefix: string;
  readonly #headers: Record<string, string> = { "content-type": "application/json" };
  readonly #agent: Agent;
  readonly #apiKey: string | undefined;

  constructor(provider: Provider, { baseUrl, apiKey }: UpstreamOptions, maxBytes: number) {
    const url = URL.parse(baseUrl);
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search) {
      const fix = "give an http or https URL with no user name or query";
      throw new EsclusaError("invalid_upstream", `the base URL for ${provider} is not valid`, fix);
    }
    const path = url.pathname.replace(/\/+$/, "");
    this.#origin = url.origin;
    this.#prefix = provider === "anthropic" ? `${path.replace(/\/v1$/, "")}/v1` : path;
    this.#apiKey = apiKey;
    // It follows no redirect, so the key goes to the configured host only.
    this.#agent = new Agent({
      headersTimeout: TIMEOUT_MS,
      bodyTimeout: TIMEOUT_MS,
      maxResponseSize: Math.min(Math.floor(maxBytes), Number.MAX_SAFE_INTEGER),
    });
    if (apiKey && provider === "openai") this.#headers.authorization = `Bearer ${apiKey}`;
    if (apiKey && provider === "anthropic") this.#headers["x-api-key"] = apiKey;
  }

  /** Sends `body` on behalf of `request`, and stops when that client leaves. */
  async send(path: string, request: Request, body: string | Uint8Array | null): Promise<UpstreamReply> {
    const headers = { ...this.#headers };
    for (const name of REQUEST_HEADERS) {
      const value = request.headers.get(name);
      if (value !== null) headers[name] = value;
    }
    const { method, signal } = request;
    const reply = await this.#agent
      .request({ origin: this.#origin, path: this.#prefix + path, method, headers, body, signal })
      .catch((cause: unknown) => {
        throw new HttpError(502, "upstream_unreachable", "The model provider cannot be reached.", { cause });
      });
    const kept: Record<string, string> = {};
    for (const name of Object.keys(reply.headers))
      if (REPLY_HEADER.test(name)) kept[name] = String(reply.headers[name]);
    const key = this.#apiKey ?? "";
    const mayQuote = key.length >= (reply.statusCode < 300 ? MIN_KEY_LENGTH : 1);
    const scrub = (text: string): string => (mayQuote ? text.replaceAll(key, "[key]") : text);
    return {
      status: reply.statusCode,
      headers: kept,
      text: () => reply.body.text().then(scrub, broken),
      scrub,
      chunks: () => chunksOf(reply.body),
      cancel: () => reply.body.on("error", () => {}).destroy(),
    };
  }

  /** Passes on a reply that holds no model turn, such as an error, so that clients retry as they would without us. */
  async relay(reply: UpstreamReply): Promise<Response> {
    const { status, headers } = reply;
    const text = await reply.text();
    // The provider's own message quotes part of the key, and would blame the client's token.
    if (status === 401) throw new HttpError(502, "upstream_key_refused", "The model provider refused the proxy's key.");
    if (status >= 300 && status < 400) throw new HttpError(502, "upstream_redirect", "The model provider redirected.");
    return new Response(text || null, { status, headers });
  }
}

async function* chunksOf(body: Dispatcher.ResponseData["body"]): AsyncGenerator<Buffer> {
  try {
    yield* body;
  } catch (cause) {
    broken(cause);
  }
}

function broken(cause: unknown): never {
  throw new HttpError(502, "upstream_broken", "The model provider's reply broke off or is too large.", { cause });
}
