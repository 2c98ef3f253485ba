import { findLinks } from "../../content/find-links.js";

// Chinese, Japanese, Korean and Thai put no space around an address. Unbounded, a long run overflows the stack.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]{1,4096}/gu;
const PROSE_PUNCTUATION = /[，、。：；！？（）「」『』【】《》〈〉«»“”—…]/g;
const MARKUP = /[<>"|]|\\[nrt]/g;

/** The text with a space wherever a reader sees a value end, though the writer put none. */
export function spaced(text: string): string {
  return /[^ -~\n]/.test(text) ? text.replace(PROSE_PUNCTUATION, " ").replace(UNSPACED, " ") : text;
}

/**
 * The links that someone wrote in a text. `findLinks` takes the longest reading, which is the safe one for a
 * message on its way out; a link that comes in may also end at the punctuation or markup around it.
 */
export function writtenLinks(written: string): string[] {
  // The domain of a mail address is no link that anyone gave, even when it starts as one does.
  const text = written.replace(/(?<!\S)[\w.+-]+@www\.[\w.-]+/gi, " ");
  const readings = new Set([text, text.replace(PROSE_PUNCTUATION, " "), spaced(text).replace(MARKUP, " ")]);
  return [...readings].flatMap(findLinks);
}
