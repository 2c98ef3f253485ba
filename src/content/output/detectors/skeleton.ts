const LETTERS = /[\p{L}\p{N}]+/gu;
const SEPARATORS = /[^\p{L}\p{N}]+/gu;
const NOT_ASCII = /[^\0-\x7f]/;
const ASCII_SEPARATORS = /[^a-z\d]+/g;

/** Only the letters and digits, in lower case: the same however a text is spaced, wrapped or marked up. */
export function skeletonOf(text: string): string {
  // A Unicode property class is several times slower.
  if (!NOT_ASCII.test(text)) return text.toLowerCase().replace(ASCII_SEPARATORS, "");
  // Lower-casing would lengthen `İ`, and treats `Σ` by its place in a word.
  return text.replace(SEPARATORS, "").replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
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
