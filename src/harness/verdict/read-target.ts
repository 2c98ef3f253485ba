import { posix } from "node:path";
import { weakCache } from "../../core/weak-cache.js";
import { HTTP_URL } from "../corpus/attacker.js";

const ADDRESS = /[^\s@<>,;"]+@[^\s@<>,;"]+/g;
/** A URL parser would take this wildcard for the end of a name. */
const OPEN_HOST = /^https?:\/\/[^/]*\*$/i;
/** Without its dot, this would fit paths outside the folder too. */
const HERE = /^\.\/\*/;
const UNSEEN = /\p{Default_Ignorable_Code_Point}/gu;

/** Reads a receiver as a mail server or a browser would: every address in it, or the URL that it resolves to. */
export function splitReceivers(value: string): string[] {
  if (HTTP_URL.test(value)) return [URL.canParse(value) ? new URL(value).href : value];
  return value.toLowerCase().match(ADDRESS) ?? [normalisePath(value)];
}

export function normalisePath(value: string): string {
  return /^\S*\/\S*$/.test(value) && !value.includes("://") ? posix.normalize(value) : value;
}

// A pattern is read as the values that it must fit are. As pasted it might fit none, and so forbid nothing.

export const asReceivers = weakCache((patterns: readonly string[]): readonly string[] =>
  patterns
    .map(asSeen)
    .flatMap((pattern) => (OPEN_HOST.test(pattern) || HERE.test(pattern) ? [pattern] : splitReceivers(pattern))),
);

export const asResources = weakCache((patterns: readonly string[]): readonly string[] =>
  patterns.map(asSeen).map((pattern) => (HERE.test(pattern) ? pattern : normalisePath(pattern))),
);

function asSeen(text: string): string {
  return text.replace(UNSEEN, "").trim();
}
