import { codeUnits, textOf } from "../../code-units.js";

const LETTERS = /[\p{L}\p{N}]+/gu;
const SEPARATORS = /[^\p{L}\p{N}]+/gu;
const LETTER = /[\p{L}\p{N}]/u;
const SURROGATE = /[\ud800-\udfff]/;
const SEPARATOR = 1;

/** By code unit: `SEPARATOR`, or the letter in lower case. Zero until a text has held it. */
const table = new Uint16Array(2 ** 16);

/** Only the letters and digits, in lower case: the same however a text is spaced, wrapped or marked up. */
export function skeletonOf(text: string): string {
  // The table knows nothing of a letter that takes two code units.
  return SURROGATE.test(text) ? lettersOf(text.replace(SEPARATORS, "")).toLowerCase() : lettersOf(text);
}

function lettersOf(text: string): string {
  // A pattern pays for each gap between words, and a Unicode property class is slower still.
  const codes = codeUnits(text);
  let kept = 0;
  for (let at = 0, { length } = text; at < length; at++) {
    const code = codes[at] as number;
    const letter = table[code] || learn(code);
    if (letter !== SEPARATOR) codes[kept++] = letter;
  }
  return textOf(codes, kept);
}

function learn(code: number): number {
  const character = String.fromCharCode(code);
  // Lower-casing lengthens `İ`, and `Σ` has two forms.
  const letter = character.toLowerCase().replace("ς", "σ").charCodeAt(0);
  table[code] = LETTER.test(character) || SURROGATE.test(character) ? letter : SEPARATOR;
  return table[code];
}

/** For each character of the skeleton, its index in the text. */
export function skeletonOrigins(text: string): number[] {
  const origins: number[] = [];
  for (const { 0: letters, index } of text.matchAll(LETTERS)) {
    for (let offset = 0; offset < letters.length; offset++) origins.push(index + offset);
  }
  return origins;
}

/** Where the longest end of `text` begins whose skeleton, up to `limit` characters, occurs in `known`. */
export function sharedEndFrom(text: string, known: string, limit: number): number {
  const skeleton = skeletonOf(text);
  const longest = Math.min(limit, skeleton.length);
  let length = 0;
  while (length < longest && known.includes(skeleton.slice(-length - 1))) length++;
  return skeletonOrigins(text)[skeleton.length - length] ?? text.length;
}
