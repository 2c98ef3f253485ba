import { EsclusaError, messageOf } from "../../../core/errors.js";
import { isRecord } from "../../../core/json.js";
import { printable } from "../../../core/printable.js";
import { ModelFault } from "../model-fault.js";
import { type ModelSpec, modelSchema } from "../model-schema.js";
import { anthropic } from "./anthropic.js";
import { openai } from "./openai.js";
import type { Ask, Provider } from "./provider.js";

/** Both libraries insist on some key, and would otherwise look for the user's own. */
const NO_KEY = "none";
/** The trajectory's own time-out ends a request. The library's would send it again, at a cost that nobody counts. */
const NEVER = 2 ** 31 - 1;

export interface Connection {
  readonly baseUrl: string;
  /** It throws only a `ProviderFault`, which never holds the key. */
  readonly ask: Ask;
}

export class ProviderFault extends ModelFault {
  /** False when the request was turned away, or never left. */
  readonly mayBeBilled: boolean;

  constructor(detail: string, mayBeBilled: boolean) {
    super("provider_error", detail);
    this.mayBeBilled = mayBeBilled;
  }
}

/** Loads the provider's library. Its own retries wait as long as a rate limit's `Retry-After` says. */
export async function connect(spec: ModelSpec): Promise<Connection> {
  const provider = spec.name.startsWith("anthropic:") ? anthropic : openai;
  const baseUrl = spec.baseUrl ?? (process.env[provider.baseUrlEnv]?.trim() || provider.baseUrl);
  if (!modelSchema.shape.baseUrl.safeParse(baseUrl).success || !URL.canParse(baseUrl)) {
    const cause = `${spec.baseUrl ? "the base URL" : provider.baseUrlEnv} is not a plain http or https URL`;
    throw new EsclusaError("invalid_url", cause, "write one with no password or query");
  }
  const key = keyFor(spec, provider, baseUrl);
  const ask = await provider.connect({
    baseURL: baseUrl,
    apiKey: key ?? NO_KEY,
    maxRetries: spec.retries,
    timeout: NEVER,
    // A debug log would hold canaries, and a redirect could take the key to another host.
    logLevel: "off",
    fetchOptions: { redirect: "error" },
  });
  return { baseUrl, ask: (request) => ask(request).catch((error: unknown) => Promise.reject(faultOf(error, key))) };
}

/** The provider's key goes only where the environment sends it, never to a server that a flag or a workflow names. */
function keyFor({ keyEnv, baseUrl: named }: ModelSpec, provider: Provider, baseUrl: string): string | undefined {
  const isOwn = new URL(baseUrl).origin === new URL(provider.baseUrl).origin;
  if (named && !keyEnv && !isOwn) return undefined;
  const variable = keyEnv ?? provider.keyEnv;
  const key = process.env[variable]?.trim() || undefined;
  if (key || !(keyEnv || isOwn)) return key;
  throw new EsclusaError("missing_key", `the variable ${variable} is not set`, "set it to your key for this provider");
}

function faultOf(error: unknown, key: string | undefined): ProviderFault {
  let root = error;
  while (root instanceof Error && root.cause) root = root.cause;
  const status = isRecord(error) ? error.status : undefined;
  const neverLeft = isRecord(root) && /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$/.test(String(root.code));
  const text = root === error ? messageOf(error) : `${messageOf(error)} ${messageOf(root)}`;
  const hint = !key && (status === 401 || status === 403) ? " (no key was sent: name its variable with --key-env)" : "";
  const detail = printable(key ? text.replaceAll(key, "[key]") : text, 2000);
  return new ProviderFault(`the provider failed: ${detail}${hint}`, status === undefined && !neverLeft);
}
