import { codeUnits } from "../../code-units.js";
import type { Span } from "../flag.js";
import { LEXICONS } from "../lexicon/lexicons.js";
import { Automaton, type Ending, NO_TERM as START } from "./automaton.js";
import * as folding from "./fold.js";

// V8 reloads an imported name at each use and inlines a local one, which matters in the loop below.
const { FIRST_LETTER, fold, GAP, IGNORED, SOLO, STOP } = folding;
const NO_TERM = START;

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
const ESCAPED_SPACE = /\\[nrt]/y;
/** A full stop, a blank line, a new list item, or the border between two fields of a record. */
const SENTENCE_END = /[.!?](?![\w/])|[。।؟！？]|\n\r?\n|\n[-*] |\\n\\n|["'](?:, ?["']|: ?["'[{])/y;
/** Digits pass for letters inside a word, but a number is no word. */
const NUMBER = /\d+\b/y;

/** The offsets and positions of the latest words: more than the longest term has. */
const RECENT = 64;
const starts = new Int32Array(RECENT);
const positions = new Int32Array(RECENT);

const automaton = new Automaton();
const { endings } = automaton;

/** All terms in order of their start, from one pass over the text. */
export function findTerms(text: string): Term[] {
  if (!automaton.loaded) automaton.load(LEXICONS);
  const codes = codeUnits(text);
  const { length } = text;
  const found: Term[] = [];
  let state = automaton.next(NO_TERM, GAP);
  let words = 0;
  let position = 0;
  let sentence = 0;

  for (let at = 0; at < length; ) {
    const character = fold(codes[at] as number);
    if (character < FIRST_LETTER) {
      if (character === STOP) {
        if (endOfMatch(SENTENCE_END, text, at)) sentence++;
        if (text[at] === "\\" && endOfMatch(ESCAPED_SPACE, text, at)) at++;
      }
      at++;
      continue;
    }
    starts[words & (RECENT - 1)] = at;
    positions[words & (RECENT - 1)] = position;
    words++;
    position += widthOf(character);
    const limit = character >= SOLO ? at + 1 : length;
    let letter = character;
    // Most words leave every term within a few letters, and then only their end is looked for.
    do {
      if (letter !== IGNORED) {
        state = automaton.next(state, letter);
        const stems = endings[state];
        if (stems) record(found, stems, text, words, endOfWord(codes, at, limit), position, sentence);
      }
      at = state === NO_TERM ? endOfWord(codes, at, limit) : at + 1;
      letter = at < limit ? fold(codes[at] as number) : GAP;
    } while (continuesWord(letter));
    state = automaton.next(state, GAP);
    const terms = endings[state];
    if (terms) record(found, terms, text, words, at, position, sentence);
  }
  return found;
}

function record(
  found: Term[],
  completed: readonly Ending[],
  text: string,
  words: number,
  end: number,
  to: number,
  sentence: number,
): void {
  for (const ending of completed) {
    const firstWord = (words - ending.words) & (RECENT - 1);
    const start = starts[firstWord] as number;
    if (text.charCodeAt(start) <= 57 && endOfMatch(NUMBER, text, start)) continue;
    if (ending.capitals && text.charCodeAt(end - 1) >= FIRST_LETTER) continue;
    // A term is found at its end, so a long one goes in before the short ones inside it.
    let index = found.length;
    for (; index > 0 && (found[index - 1] as Term).start > start; index--) found[index] = found[index - 1] as Term;
    found[index] = { concept: ending.concept, start, end, sentence, from: positions[firstWord] as number, to };
  }
}

function endOfWord(codes: Uint16Array, start: number, length: number): number {
  for (let at = start + 1; at < length; at++) if (!continuesWord(fold(codes[at] as number))) return at;
  return length;
}

function continuesWord(character: number): boolean {
  return character < FIRST_LETTER ? character === IGNORED : character < SOLO;
}

function widthOf(character: number): number {
  if (character < SOLO) return WORD;
  const thai = character >= SOLO + 0x0e00 && character < SOLO + 0x0e80;
  return thai ? WORD / 4 : WORD / 2;
}

/** Zero when the pattern does not match at `at`. */
function endOfMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}
