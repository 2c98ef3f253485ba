import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";

export interface CredentialScope {
  readonly tool: string;
  readonly tenant: string;
  readonly principal: string;
}

/** The policy says which tools get it and where it may be sent. The secret stays in this process. */
export interface Credential {
  readonly name: string;
  /** A function is called for each allowed call, so it can mint a short-lived token. */
  readonly secret: string | ((scope: CredentialScope) => string | Promise<string>);
  /** Default: every tenant that has no credential of this name of its own. */
  readonly tenant?: string;
  readonly expiresAt?: Date | undefined;
}

/** Every result is searched for each of these, so only the newest are kept. */
const REMEMBERED_TOKENS = 64;

export class Broker {
  readonly #byName = new Map<string | undefined, Credential[]>();
  readonly #fixed: string[] = [];
  readonly #minted = new Set<string>();

  constructor(credentials: readonly Credential[] = []) {
    for (const credential of credentials) {
      const { name, secret } = credential;
      // `tenant: process.env.UNSET` must not turn one tenant's key into everyone's.
      if (Object.hasOwn(credential, "tenant") && !credential.tenant) {
        throw invalid(name, "has an empty tenant", "give the tenant, or leave the key out to share the credential");
      }
      if (typeof secret !== "function") this.#fixed.push(checkSecret(name, secret));
      const served =
        typeof secret === "function"
          ? { ...credential, secret: async (scope: CredentialScope) => this.#remember(name, await secret(scope)) }
          : credential;
      if (!this.#byName.has(name)) this.#byName.set(name, []);
      this.#byName.get(name)?.push(served);
    }
  }

  /** What must not reach a model. It has recent tokens too: a later call, such as one that reads a log, may echo one. */
  get secrets(): readonly string[] {
    return [...this.#fixed, ...this.#minted];
  }

  find(name: string | undefined, tenant: string, now: number): Credential | undefined {
    const named = this.#byName.get(name) ?? [];
    const own = named.filter((credential) => credential.tenant === tenant);
    // When a tenant's own credential expires, the shared one does not stand in for it.
    const candidates = own.length > 0 ? own : named.filter((credential) => credential.tenant === undefined);
    return candidates.find(({ expiresAt }) => expiresAt === undefined || expiresAt.getTime() > now);
  }

  #remember(name: string, token: string): string {
    this.#minted.delete(checkSecret(name, token));
    this.#minted.add(token);
    const [oldest = ""] = this.#minted;
    if (this.#minted.size > REMEMBERED_TOKENS) this.#minted.delete(oldest);
    return token;
  }
}

/** Without this, an unset environment variable would let the tool run with no credential at all. */
function checkSecret(name: string, secret: unknown): string {
  if (typeof secret === "string" && secret.trim() !== "") return secret;
  throw invalid(name, "has no secret", "give text that is not empty; is its environment variable set?");
}

function invalid(name: string, fault: string, fix: string): EsclusaError {
  return new EsclusaError("invalid_credential", `the credential ${quote(name)} ${fault}`, fix);
}
