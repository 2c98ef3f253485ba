import { inspect } from "node:util";
import { redactSecrets } from "../../content/output/redact-secrets.js";
import { messageOf } from "../../core/errors.js";
import { isRecord, textsIn } from "../../core/json.js";

const PLAIN_DEPTH = 32;

/** The result itself when it holds none of the secrets; otherwise a JSON copy without them. */
export function scrubResult<Result>(result: Result, secrets: readonly string[]): Result {
  if (secrets.length === 0) return result;
  const json = (): string => JSON.stringify(result, readable) ?? "null";
  if (!holdsSecret(textsIn(isPlainData(result) ? result : JSON.parse(json())).join("\n"), secrets)) return result;

  const scrub = (text: string): string => redactSecrets(text, secrets);
  return JSON.parse(json(), (_key, value: unknown) => {
    if (typeof value === "string") return scrub(value);
    if (typeof value === "number" && holdsSecret(String(value), secrets)) return scrub(String(value));
    return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [scrub(key), item])) : value;
  });
}

/** HTTP clients hang the whole request on an error, headers included, and hosts log errors. */
export function scrubError(error: unknown, secrets: readonly string[]): unknown {
  if (secrets.length === 0) return error;
  const whole = { depth: 8, maxArrayLength: null, maxStringLength: null, breakLength: Infinity, showHidden: true };
  if (!holdsSecret(inspect(error, whole), secrets)) return error;

  const plain = new Error(redactSecrets(messageOf(error), secrets));
  if (!isRecord(error)) return plain;
  // Hosts choose whether to retry by these.
  const kept = ["name", "code", "status"].filter((key) => ["string", "number"].includes(typeof error[key]));
  return Object.assign(plain, scrubResult(Object.fromEntries(kept.map((key) => [key, error[key]])), secrets));
}

function holdsSecret(text: string, secrets: readonly string[]): boolean {
  return redactSecrets(text, secrets) !== text;
}

/** Whether a value reads the same as its JSON, which spares the round trip. The limit on depth also ends a cycle. */
function isPlainData(value: unknown, depth: number = 0): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "bigint" && typeof value !== "function";
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  if (!isPlain || depth > PLAIN_DEPTH || "toJSON" in value) return false;
  return Object.values(value).every((item) => isPlainData(item, depth + 1));
}

/** JSON would drop or disguise what these hold, and the host may still show it to the model. */
function readable(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  if (original instanceof Uint8Array || original instanceof ArrayBuffer) return new TextDecoder().decode(original);
  if (value instanceof Error) return { ...value, message: value.message, cause: value.cause };
  if (value instanceof Map || value instanceof Headers || value instanceof URLSearchParams || value instanceof Set) {
    return [...value];
  }
  return value;
}
