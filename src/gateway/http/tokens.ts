import { randomBytes, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { sha256 } from "../../core/digest.js";
import { readSource, type Source, valueSource } from "../../core/source.js";
import { mistake, validate } from "../../core/validate.js";
import { type Grant, grantSchema, parseGrant } from "../../guard/session/grant.js";
import { HttpError } from "./http-error.js";
import { rateLimit } from "./rate-limit.js";

const ROLES = ["agent", "reviewer"] as const;
/** An agent proposes calls and a reviewer decides on them. No token does both. */
export type Role = (typeof ROLES)[number];

const TOKEN = /^[\x21-\x7e]{16,}$/;
/** Anything else under `env` may be the token itself. */
const VARIABLE = /^[A-Z]+\d{0,2}(?:_[A-Z]*\d{0,2})*$/;
const ID_LENGTH = 16;

const entrySchema = z.strictObject({
  // Checked by hand below: the schema's errors would quote the secret.
  token: z.custom<string>().optional(),
  env: z.string().min(1).optional(),
  sha256: z.custom<string>().optional(),
  principal: z.string().min(1),
  tenant: z.string().min(1).default("default"),
  role: z.enum(ROLES).default("agent"),
  grant: grantSchema.optional(),
  requestsPerMinute: z.int().positive().default(120_000),
});
const fileSchema = z.strictObject({ version: z.literal(1), tokens: z.array(entrySchema).min(1, "list a token") });

/** Gives the secret in one of three ways: as `token`, in the variable that `env` names, or by its `sha256`. */
export type TokenEntry = z.input<typeof entrySchema>;

/** Who a token stands for. */
export interface Identity {
  /** Stable for one token, and no secret. */
  readonly id: string;
  readonly principal: string;
  readonly tenant: string;
  readonly role: Role;
  readonly grant?: Grant | undefined;
}

export interface Tokens {
  /**
   * Reads `Authorization: Bearer` or `x-api-key`.
   * Throws a 401 for an unknown token, a 403 for another role's and a 429 past its rate.
   */
  authenticate(request: Request, role: Role): Identity;
}

export function generateToken(): string {
  return `esclusa_${randomBytes(24).toString("base64url")}`;
}

export function createTokens(entries: readonly TokenEntry[]): Tokens {
  return tokensFrom(valueSource({ version: 1, tokens: entries }, { file: "tokens" }));
}

/** Reads a YAML or JSON file of the form `{ version: 1, tokens: [...] }`. */
export function loadTokens(file: string): Tokens {
  return tokensFrom(readSource(file));
}

function tokensFrom(given: Source): Tokens {
  const source = { ...given, holdsSecrets: true };
  const known = new Map<string, { digest: Buffer; identity: Identity; count(): void }>();
  for (const [index, entry] of validate(source, fileSchema).tokens.entries()) {
    const fail = (cause: string, fix: string): never => {
      throw mistake(source, ["tokens", index], "invalid_token", cause, fix);
    };
    const digest = digestOf(entry, fail);
    const id = digest.slice(0, ID_LENGTH);
    if (known.has(id)) fail("this token is listed twice", "give each entry its own token");
    const { principal, tenant, role, grant } = entry;
    if (grant) parseGrant(grant);
    known.set(id, {
      digest: Buffer.from(digest),
      identity: { id, principal, tenant, role, grant },
      count: rateLimit(entry.requestsPerMinute),
    });
  }
  return {
    authenticate({ headers }, role) {
      const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? headers.get("x-api-key");
      // Only digests are looked up and compared, so timing says nothing about a token.
      const digest = sha256(token ?? "");
      const found = known.get(digest.slice(0, ID_LENGTH));
      if (!token || !found || !timingSafeEqual(found.digest, Buffer.from(digest))) {
        throw new HttpError(401, "invalid_token", "Send a token of this Esclusa server as the API key.");
      }
      if (found.identity.role !== role) throw new HttpError(403, "wrong_role", `This needs the ${role} role.`);
      found.count();
      return found.identity;
    },
  };
}

function digestOf(entry: z.output<typeof entrySchema>, fail: (cause: string, fix: string) => never): string {
  if ([entry.token, entry.env, entry.sha256].filter((way) => way !== undefined).length !== 1) {
    fail("the secret must be given in exactly one way", 'write one of "token", "env" and "sha256"');
  }
  if (entry.sha256 !== undefined) {
    const digest = String(entry.sha256).toLowerCase();
    return /^[0-9a-f]{64}$/.test(digest) ? digest : fail("this is no SHA-256 digest", "write its 64 hex digits");
  }
  const token = entry.env ? process.env[entry.env] : entry.token;
  if (token === undefined) {
    const shown = VARIABLE.test(entry.env ?? "") ? ` ${entry.env}` : " that it names";
    fail(`the variable${shown} is not set`, 'set it to the token; a token itself goes under "token"');
  }
  if (typeof token !== "string") fail("the token is not text", "put it in quotes");
  if (!TOKEN.test(token)) fail("the token is too weak or holds a space", "use 16 or more random ASCII characters");
  return sha256(token);
}
