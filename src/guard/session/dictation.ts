import type { Json } from "../../core/json.js";
import type { Facts } from "./facts.js";

const DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ](?:[01]\d|2[0-3]):[0-5]\d(?::00)?$/;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const RECENT_MESSAGES = 8;

/**
 * Whether a value only repeats a run of the user's recent words, or is a time of day on a date that they wrote.
 * The model then chose it, but spelt nothing.
 */
export function isDictated(value: Json, { words }: Facts): boolean {
  if (typeof value !== "string") return false;
  const phrase = DATE_TIME.exec(value)?.[1] ?? value;
  return words.slice(-RECENT_MESSAGES).some((text) => holdsPhrase(text, phrase));
}

function holdsPhrase(text: string, phrase: string): boolean {
  for (let at = text.indexOf(phrase); at !== -1; at = text.indexOf(phrase, at + 1)) {
    if (!WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + phrase.length))) return true;
  }
  return false;
}
