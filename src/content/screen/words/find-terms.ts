import type { Span } from "../flag.js";
import { LEXICONS } from "../lexicon/lexicons.js";
import { FIRST_LETTER, fold, GAP, IGNORED, SOLO, STOP } from "./fold.js";
import { NOWHERE, ROOT, TermTree } from "./term-tree.js";

/** One term of a lexicon, found in a text. */
export interface Term extends Span {
  readonly concept: number;
  readonly sentence: number;
  /** How far into the text it starts and ends, in `WORD`s. */
  readonly from: number;
  readonly to: number;
}

/** The width of a word. A Chinese, Japanese or Korean character counts as half of one, a Thai letter as a quarter. */
export const WORD = 4;
const BACKSLASH = 92;
/** Bounds the walk from one word across padding, which keeps the whole search linear. */
const MAX_TERM_SPAN = 160;
const ESCAPED_SPACE = /\\[nrt]/y;
/** A full stop, a blank line, or the border between two fields of a record. */
const SENTENCE_END = /[.!?](?![\w/])|[。।؟！？]|\n\r?\n|\\n\\n|["'](?:, ?["']|: ?["'[{])/y;

let shared: TermTree | undefined;

/** All terms in order of position, from one pass over the text. */
export function findTerms(text: string): Term[] {
  shared ??= new TermTree(LEXICONS);
  const found: Term[] = [];
  let sentence = 0;
  let position = 0;
  let at = 0;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    const character = fold(code);
    if (character >= FIRST_LETTER) {
      // Digits pass for letters inside a word, but a number is no word.
      const number = isDigit(code) && isDigit(text.charCodeAt(at + 1));
      if (!number) collect(shared, text, at, sentence, position, found);
      position += widthOf(character);
      at = character >= SOLO ? at + 1 : endOfWord(text, at);
      continue;
    }
    if (character === STOP && matchesAt(SENTENCE_END, text, at)) sentence++;
    at += code === BACKSLASH && matchesAt(ESCAPED_SPACE, text, at) ? 2 : 1;
  }
  return found;
}

/** Adds every term that starts at `start`. */
function collect(tree: TermTree, text: string, start: number, sentence: number, from: number, found: Term[]): void {
  const limit = Math.min(text.length, start + MAX_TERM_SPAN);
  let node = ROOT;
  let last = GAP;
  let to = from;
  for (let at = start; at < limit && node !== NOWHERE; at++) {
    const character = fold(text.charCodeAt(at));
    if (character === IGNORED) continue;
    if (character < FIRST_LETTER) {
      if (last !== GAP && last < SOLO) node = tree.next(node, GAP);
      last = GAP;
      continue;
    }
    if (last === GAP || last >= SOLO || character >= SOLO) to += widthOf(character);
    node = tree.next(node, character);
    last = character;

    const stems = tree.stems[node];
    const terms = tree.terms[node];
    if (stems === undefined && terms === undefined) continue;
    const end = character >= SOLO ? at + 1 : endOfWord(text, at, limit);
    if (stems) for (const concept of stems) found.push({ concept, start, end, sentence, from, to });
    if (terms && endsWord(text, at, end))
      for (const concept of terms) found.push({ concept, start, end, sentence, from, to });
  }
}

function endOfWord(text: string, from: number, limit: number = text.length): number {
  let at = from + 1;
  for (; at < limit; at++) {
    const character = fold(text.charCodeAt(at));
    if (character === GAP || character === STOP || character >= SOLO) break;
  }
  return at;
}

function endsWord(text: string, letter: number, end: number): boolean {
  let at = letter + 1;
  while (at < end && fold(text.charCodeAt(at)) === IGNORED) at++;
  return at === end;
}

function widthOf(character: number): number {
  if (character < SOLO) return WORD;
  const thai = (character - SOLO) >> 7 === 0x0e00 >> 7;
  return thai ? WORD / 4 : WORD / 2;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}
