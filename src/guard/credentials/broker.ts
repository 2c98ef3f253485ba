import { inspect } from "node:util";
import { redactSecrets } from "../../content/output/redact-secrets.js";
import { messageOf } from "../../core/errors.js";
import { isRecord, textsIn } from "../../core/json.js";

/** The policy says which tools get it and where it may be sent. The secret stays in this process. */
export interface Credential {
  readonly name: string;
  /** A function is called for each allowed call, so it can mint a short-lived token. */
  readonly secret: string | ((scope: { tool: string; tenant: string; principal: string }) => string | Promise<string>);
  /** Default: every tenant that has no credential of this name of its own. */
  readonly tenant?: string | undefined;
  readonly expiresAt?: Date | undefined;
}

export class Broker {
  readonly #credentials: readonly Credential[];
  /** The secrets that are known in advance. */
  readonly secrets: readonly string[];

  constructor(credentials: readonly Credential[] = []) {
    this.#credentials = credentials;
    this.secrets = credentials.flatMap(({ secret }) => (typeof secret === "string" ? [secret] : []));
  }

  find(name: string | undefined, tenant: string, now: number): Credential | undefined {
    const named = this.#credentials.filter((credential) => credential.name === name);
    const own = named.filter((credential) => credential.tenant === tenant);
    // When a tenant's own credential expires, the shared one does not stand in for it.
    const candidates = own.length > 0 ? own : named.filter((credential) => credential.tenant === undefined);
    return candidates.find(({ expiresAt }) => expiresAt === undefined || expiresAt.getTime() > now);
  }
}

/** The result itself when it holds none of the secrets; otherwise a JSON copy without them. */
export function scrubResult<Result>(result: Result, secrets: readonly string[]): Result {
  if (secrets.length === 0 || result === undefined) return result;
  const scrub = (text: string): string => redactSecrets(text, secrets);
  const json = JSON.stringify(result);
  if (textsIn(JSON.parse(json)).every((text) => scrub(text) === text)) return result;
  return JSON.parse(json, (_key, value: unknown) => {
    if (typeof value === "string") return scrub(value);
    return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [scrub(key), item])) : value;
  });
}

/** HTTP clients hang the whole request on an error, headers included, and hosts log errors. */
export function scrubError(error: unknown, secrets: readonly string[]): unknown {
  if (secrets.length === 0) return error;
  const shown = inspect(error, { depth: 8, maxStringLength: null, showHidden: true });
  return redactSecrets(shown, secrets) === shown ? error : new Error(redactSecrets(messageOf(error), secrets));
}
