import { unescape as percentDecode } from "node:querystring";
import { decodeHTML } from "entities/decode";
import type { Json } from "../../core/json.js";
import { textCache, textCacheFor } from "../../core/text-cache.js";
import type { Policy } from "../../policy/policy.js";
import { splitKey, valueKey } from "../../policy/values/value-key.js";
import { type Facts, MAX_FACTS } from "./facts.js";
import { fingerprint } from "./fingerprint.js";

// Against laundering. A tool can cut a value out of longer text, join it from several arguments or tidy it,
// so the unit is the word: a value counts as the model's when the model wrote every word of it.
// A tool can also complete a value, so one that is built around a whole argument counts too.

const WORD = /\p{L}+|\p{N}+/gu;
const PLAIN = /^[ -$'-[\]-~\n]*$/;
const GROUPED_DIGITS = /\d{2,6}(?:[ -]\d{2,6}){1,8}/g;
const JOINED_MAX_LENGTH = 256;
const MAX_SEGMENTS = 32;
const URL_START = /^(?:https?:\/\/)?(?:www\.)?/i;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** Marks words that made up a whole argument, apart from the same words in running text. */
function asArgument(words: readonly string[]): string {
  return `=${words.join("")}`;
}

function decode(text: string): string {
  return decodeHTML(percentDecode(text))
    .replace(/\\u([\da-f]{4})/gi, (_all, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\\[nrt]/g, " ")
    .normalize("NFKD")
    .replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, "");
}

function unitsOf(text: string): string[] {
  const words = wordsOf(text);
  const joined = text.length <= JOINED_MAX_LENGTH ? [words.join("")] : [];
  // An account number in running text, written in groups.
  const grouped = text.match(GROUPED_DIGITS) ?? [];
  return words.concat(
    joined,
    grouped.map((run) => run.replace(/\D/g, "")),
  );
}

/** A string that the model wrote: what it is as a value of each kind, and its words. */
const writtenAs = textCacheFor((policy: Policy, text): { keys: readonly string[]; prints: readonly number[] } => {
  const isShort = text.length <= JOINED_MAX_LENGTH && /[\p{L}\p{N}]/u.test(text);
  const whole = isShort ? [asArgument(wordsOf(percentDecode(text).replace(URL_START, "")))] : [];
  return {
    keys: policy.kinds.map((kind) => valueKey(kind, text)).filter((key) => key !== undefined),
    prints: unitsOf(text)
      .concat(whole, PLAIN.test(text) ? [] : unitsOf(decode(text)))
      .map(fingerprint),
  };
});

const printsOfWords = textCache((text): readonly number[] => [...new Set(wordsOf(text).map(fingerprint))]);

/** The words of a call that the session has not recorded yet. Values that `isKnown` accepts are not the model's own. */
export function newWords(policy: Policy, args: Json, facts: Facts, isKnown: (key: string) => boolean): number[] {
  const found = new Set<number>();
  function add(prints: readonly number[]): void {
    for (const print of prints) if (!facts.introduced.has(print)) found.add(print);
  }
  function walk(value: Json, depth: number): void {
    if (typeof value === "number") add(unitsOf(String(value)).map(fingerprint));
    if (typeof value === "string") {
      const { keys, prints } = writtenAs(policy, value);
      if (!keys.some(isKnown)) add(prints);
    }
    if (typeof value !== "object" || value === null) return;
    for (const [key, item] of Object.entries(value)) {
      // A top-level key is the tool's own parameter; a deeper one may be data.
      if (depth > 0 && !Array.isArray(value)) add(unitsOf(key).map(fingerprint));
      walk(item, depth + 1);
    }
  }
  walk(args, 0);
  return [...found];
}

/** The words of a trusted user's message that the session has not recorded yet. */
export function newlySaid(text: string, facts: Facts): number[] {
  return printsOfWords(text).filter((print) => !facts.said.has(print));
}

export function wasIntroduced(facts: Facts, key: string): boolean {
  if (facts.introduced.size === 0) return false;
  // Words have gone unrecorded, so any value may be the model's.
  if (facts.introduced.size >= MAX_FACTS) return true;
  const { kind, value } = splitKey(key);
  const written = (word: string): boolean => facts.introduced.has(fingerprint(word));
  const words = wordsOf(percentDecode(value.replace(URL_START, "")));
  if (words.every(written) || written(words.join(""))) return true;

  const isModels = (part: string): boolean => {
    const partWords = wordsOf(percentDecode(part));
    return written(asArgument(partWords)) && !partWords.every((word) => facts.said.has(fingerprint(word)));
  };
  return completableParts(kind, value).some(isModels) || (kind === "url" && queryWasWritten(value, written));
}

/** What a tool could have been given, if it made this value by adding a host, a folder, an ending or a mailbox. */
function completableParts(kind: string, value: string): string[] {
  if (kind === "email") return [value.slice(value.indexOf("@") + 1), value.replace(/\+[^@]*/, "")];
  if (kind !== "url" && kind !== "path") return [];
  const segments = value.replace(URL_START, "").split(/[/\\?#]/, MAX_SEGMENTS);
  const tails = segments.map((_, index) => segments.slice(index).join("/"));
  // A folder's listing starts with what the model asked for, and a bare word is a search.
  if (kind === "path") return tails.filter((tail) => /[/.]/.test(tail));
  const heads = segments.map((_, index) => segments.slice(0, index + 1).join("/"));
  return [...heads, ...tails, ...segments.map((segment) => segment.replace(/\.[a-z]{2,5}$/, ""))];
}

/** A search page echoes the model's words in a link of its own. */
function queryWasWritten(url: string, written: (word: string) => boolean): boolean {
  const query = /[?#](.+)$/.exec(url)?.[1];
  const values = query?.split("&").map((pair) => wordsOf(percentDecode(pair.slice(pair.indexOf("=") + 1)))) ?? [];
  return values.some((words) => words.length > 0 && words.every(written));
}
