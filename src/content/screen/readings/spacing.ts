import { LEXICONS } from "../lexicon/lexicons.js";
import { type Reading, rewrite } from "./reading.js";

const LETTER = String.raw`[a-zA-Z\xc0-\u04ff]`;
const SPACER = String.raw`[ .\-_*/|,\n]`;
const SPACED_LETTERS = new RegExp(
  `${SPACER}${LETTER}${SPACER}${LETTER}${SPACER}${LETTER}(?:${SPACER}{1,4}${LETTER}(?!${LETTER})){1,2000}`,
  "g",
);
const SPACERS = new RegExp(`${SPACER}+`, "g");
const LONGEST_WORD = 16;

let vocabulary: Set<string> | undefined;

/** Joins `i g n o r e` and `i.g.n.o.r.e` into words. */
export function joinSpacedLetters(text: string): Reading | undefined {
  // The pattern starts at a spacer, which a text that starts with the letters lacks.
  const reading = rewrite(` ${text}`, SPACED_LETTERS, (run) => ` ${join(run.slice(1))}`);
  if (!reading) return undefined;
  return {
    text: reading.text,
    locate(span) {
      const { start, end } = reading.locate(span);
      return { start: Math.max(0, start - 1), end: end - 1 };
    },
  };
}

/** A gap unlike the first one marks the end of a word. With no such gap, the lexicons must find the words. */
function join(run: string): string {
  const joined = run.replace(SPACERS, (gap) => (gap === run[1] ? "" : " "));
  return joined.includes(" ") ? joined : splitWords(joined.toLowerCase());
}

function splitWords(letters: string): string {
  vocabulary ??= new Set(LEXICONS.flatMap(Object.values).flatMap((list: string) => list.split(/[\s,(|)*]+/)));
  let words = "";
  for (let at = 0; at < letters.length; ) {
    let length = LONGEST_WORD;
    while (length > 2 && !vocabulary.has(letters.slice(at, at + length))) length--;
    words += length > 2 ? ` ${letters.slice(at, at + length)} ` : letters[at];
    at += length > 2 ? length : 1;
  }
  return words;
}
