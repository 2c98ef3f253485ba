import { inspect } from "node:util";
import { redactSecrets } from "../../content/output/redact-secrets.js";
import { messageOf } from "../../core/errors.js";
import { isRecord, textsIn } from "../../core/json.js";
import { readable } from "../readable.js";

/** The result itself when it holds none of the secrets; otherwise a JSON copy without them. */
export function scrubResult<Result>(result: Result, secrets: readonly string[]): Result {
  if (secrets.length === 0) return result;
  const data = readable(result);
  if (!holdsSecret(textsIn(data).join("\n"), secrets)) return result;

  const scrub = (text: string): string => redactSecrets(text, secrets);
  return JSON.parse(JSON.stringify(data), (_key, value: unknown) => {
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
