import { decodeHTML } from "entities/decode";
import { type Reading, rewrite } from "./reading.js";

const ESCAPE = /(?:%[\da-f]{2}){1,512}|&#x?[\da-f]{1,8};?|&[a-z]{2,12};|\\u[\da-f]{4}|(?:\\x[\da-f]{2}){1,512}/gi;
/** Mathematical and enclosed letters, which lie beyond the code units that `fold` knows. */
const STYLED_LETTER = /\ud835[\udc00-\udfff]|\ud83c[\udd30-\udd89]/g;
const SQUARED_A = 0x1f130;

/** Percent, HTML and backslash escapes. */
export function decodeEscapes(text: string): Reading | undefined {
  if (!text.includes("%") && !text.includes("&") && !text.includes("\\")) return undefined;
  return rewrite(text, ESCAPE, (match) => {
    if (match.startsWith("&")) return decodeHTML(match);
    if (/^\\u/i.test(match)) return String.fromCharCode(Number.parseInt(match.slice(2), 16));
    return Buffer.from(match.replace(/%|\\x/gi, ""), "hex").toString();
  });
}

export function plainLetters(text: string): Reading | undefined {
  return rewrite(text, STYLED_LETTER, (letter) => {
    const enclosed = (letter.codePointAt(0) as number) - SQUARED_A;
    // Three enclosed alphabets follow each other, 32 code points apart.
    return enclosed >= 0 ? String.fromCharCode(65 + (enclosed % 32)) : letter.normalize("NFKC");
  });
}
