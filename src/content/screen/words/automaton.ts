import { conceptId, type Lexicon } from "../lexicon/concept.js";
import { termsOf } from "../lexicon/terms-of.js";
import { FIRST_LETTER, fold, GAP, IGNORED, SOLO } from "./fold.js";

const ROOT = 0;
const MAX_STATES = 2 ** 16;
/** A row has columns for `GAP` and the letters a to z, which follow it. */
const ROW = 27;
const FIRST_COLUMN = GAP;

/** A term that is complete in some state. */
export interface Ending {
  readonly concept: number;
  readonly words: number;
}

/**
 * An Aho-Corasick automaton over every term of every language: one step for each character, however many terms.
 * It reads words with one `GAP` before and after each. A stem is a term without the last gap.
 */
export class Automaton {
  private readonly rows = new Uint16Array(MAX_STATES * ROW);
  private readonly children: Map<number, number>[] = [new Map()];
  /** Where to go on from when a character leads nowhere: the longest suffix that also starts a term. */
  private readonly fallbacks = new Uint16Array(MAX_STATES);
  readonly endings: (Ending[] | undefined)[] = [undefined];

  constructor(lexicons: readonly Lexicon[]) {
    for (const [concept, list] of lexicons.flatMap((lexicon) => Object.entries(lexicon))) {
      const id = conceptId(concept);
      for (const term of termsOf(list)) this.add(term, id);
    }
    this.link();
  }

  next(state: number, character: number): number {
    const column = character - FIRST_COLUMN;
    return column < ROW ? (this.rows[state * ROW + column] as number) : this.search(state, character);
  }

  private search(from: number, character: number): number {
    for (let state = from; ; state = this.fallbacks[state] as number) {
      const child = this.children[state]?.get(character);
      if (child !== undefined || state === ROOT) return child ?? ROOT;
    }
  }

  private add(term: string, concept: number): void {
    let state = ROOT;
    let words = 0;
    let inWord = false;
    for (let at = 0; at < term.length; at++) {
      const character = fold(term.charCodeAt(at));
      if (character === IGNORED) continue;
      if (character >= SOLO || (character >= FIRST_LETTER && !inWord)) {
        state = this.grow(state, GAP);
        words++;
      }
      if (character >= FIRST_LETTER) state = this.grow(state, character);
      inWord = character >= FIRST_LETTER && character < SOLO;
    }
    if (!term.endsWith("*")) state = this.grow(state, GAP);
    const endings = this.endings[state] ?? [];
    if (!endings.some((ending) => ending.concept === concept)) this.endings[state] = [...endings, { concept, words }];
  }

  private grow(state: number, character: number): number {
    const children = this.children[state] as Map<number, number>;
    const known = children.get(character);
    if (known !== undefined) return known;
    const child = this.children.push(new Map()) - 1;
    if (child === MAX_STATES) throw new Error("the lexicons have outgrown the automaton");
    this.endings.push(undefined);
    children.set(character, child);
    return child;
  }

  /** Breadth first, so that a state's fallback, which is shorter, is ready before it. */
  private link(): void {
    const queue = [ROOT];
    for (const state of queue) {
      const fallback = this.fallbacks[state] as number;
      const inherited = this.endings[fallback];
      if (inherited) this.endings[state] = [...(this.endings[state] ?? []), ...inherited];
      this.rows.copyWithin(state * ROW, fallback * ROW, (fallback + 1) * ROW);
      this.children[state]?.forEach((child, character) => {
        this.fallbacks[child] = state === ROOT ? ROOT : this.next(fallback, character);
        if (character - FIRST_COLUMN < ROW) this.rows[state * ROW + character - FIRST_COLUMN] = child;
        queue.push(child);
      });
    }
  }
}
