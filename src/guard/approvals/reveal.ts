import { printable } from "../../core/printable.js";

/** A run of plain text, or one character that a reader would miss or misread. */
export interface Piece {
  /** Safe to show as it is: a hidden character is spelt out, and a look-alike is followed by its code point. */
  readonly shown: string;
  readonly mark?: "hidden" | "look-alike";
}

const WORD = /[^ \n]+/g;
const NOT_ASCII = /[^ -~]/gu;
/** Blanks that `printable` lets pass. */
const BLANK = /[\p{Zs}\u2800]/u;
const ADDRESS = /@|:\/\/|[\p{L}\p{N}][.\u2024\u3002\uff0e][a-z]{2}|[a-z\d]\.\p{L}{2}/iu;
const LATIN = /\p{sc=Latin}/u;
/** Scripts and blocks with twins of Latin letters. Chinese or Arabic beside Latin fools nobody. */
const TWIN =
  /[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Cherokee}\p{sc=Coptic}\p{sc=Lisu}\u0250-\u02af\u1d00-\u1d25]/u;

function spelt(character: string): string {
  return `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}]`;
}

function markFor(character: string, word: { exact: boolean; latin: boolean }): Piece | undefined {
  if (printable(character) !== character || BLANK.test(character)) return { shown: spelt(character), mark: "hidden" };
  const styledAscii = /^[A-Za-z\d]$/.test(character.normalize("NFKC"));
  const misleads = word.exact || styledAscii || (word.latin && TWIN.test(character));
  return misleads ? { shown: character + spelt(character), mark: "look-alike" } : undefined;
}

/**
 * Splits text so that a person sees all of it. Prose in any language stays readable; in an address, a link or an
 * `exact` value such as a receiver, every character outside ASCII is marked. Line breaks stay.
 */
export function reveal(text: string, exact = false): Piece[] {
  const pieces: Piece[] = [];
  let plainFrom = 0;
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    if (word.search(NOT_ASCII) < 0) continue;
    const context = { exact: exact || ADDRESS.test(word), latin: LATIN.test(word) };
    for (const { 0: character, index } of word.matchAll(NOT_ASCII)) {
      const piece = markFor(character, context);
      if (!piece) continue;
      if (start + index > plainFrom) pieces.push({ shown: text.slice(plainFrom, start + index) });
      pieces.push(piece);
      plainFrom = start + index + character.length;
    }
  }
  if (plainFrom < text.length) pieces.push({ shown: text.slice(plainFrom) });
  return pieces;
}

export function shownText(pieces: readonly Piece[]): string {
  return pieces.map((piece) => piece.shown).join("");
}
