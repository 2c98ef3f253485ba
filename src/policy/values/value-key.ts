import { posix } from "node:path";
import { canonicalUrl, lowerAscii } from "./canonical-url.js";

export const MAX_VALUE_LENGTH = 2048;

// `%` and `!` in a local part ask some mail servers to relay to another domain.
const EMAIL = /^[^\s@<>()[\],;:"\\%!|/]+@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+$/u;
const IBAN = /^[A-Za-z]{2}\d{2}(?: ?[A-Za-z\d]){10,30}$/;
const PARENT_SEGMENT = /(?:^|[/\\]|%2f|%5c)(?:\.|%2e){2}[. ]*(?:$|[/\\]|%2f|%5c)/i;
const INVISIBLE = /[\p{Cc}\p{Cf}]/u;

/** The one spelling of a whole value, or `undefined` when the text is not exactly one value of that kind. */
export function canonicalValue(kind: string, text: string): string | undefined {
  if (text === "" || text.length > MAX_VALUE_LENGTH || INVISIBLE.test(text)) return undefined;
  switch (kind) {
    case "email":
      return EMAIL.test(text) ? lowerAscii(text) : undefined;
    case "url":
      return canonicalUrl(text);
    case "path":
      return PARENT_SEGMENT.test(text) ? undefined : posix.normalize(text);
    case "account":
      return IBAN.test(text) ? text.replaceAll(" ", "").toUpperCase() : text;
    default:
      return text;
  }
}

/** `kind:value`, the form in which values are stored and compared. Only text and numbers have one. */
export function valueKey(kind: string, value: unknown): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const canonical = canonicalValue(kind, String(value));
  return canonical === undefined ? undefined : `${kind}:${canonical}`;
}

/** The keys that become known when a trusted party gives this value. An address may move to https, never from it. */
export function knownKeys(kind: string, value: unknown): string[] {
  const key = valueKey(kind, value);
  if (key === undefined) return [];
  if (kind !== "url" || /^https:/i.test(String(value))) return [key];
  const rest = key.slice(key.indexOf("//"));
  return [`url:https:${rest}`, `url:http:${rest}`];
}

export function splitKey(key: string): { kind: string; value: string } {
  const colon = key.indexOf(":");
  return { kind: key.slice(0, colon), value: key.slice(colon + 1) };
}
