import { conceptId, type Lexicon } from "../lexicon/concept.js";
import { termsOf } from "../lexicon/terms-of.js";
import { FIRST_LETTER, fold, GAP, IGNORED, SOLO } from "./fold.js";

const ROOT = 0;
const MAX_STATES = 2 ** 16;
/** A row has columns for `GAP` and the letters a to z, which follow it. A power of two is the quickest to index. */
const ROW = 32;
const FIRST_COLUMN = GAP;

/** A term that is complete in some state. */
export interface Ending {
  readonly concept: number;
  readonly words: number;
}

interface Edge {
  readonly parent: number;
  readonly character: number;
  readonly child: number;
}

/**
 * An Aho-Corasick automaton over every term of every language: one step for each character, however many terms.
 * It reads words with one `GAP` before and after each. A stem is a term without the last gap.
 */
export class Automaton {
  /** Latin steps, one row for each state. Other scripts have too many characters for that: see `edges`. */
  private readonly rows = new Uint16Array(MAX_STATES * ROW);
  /** By character, then by the state that it leaves. */
  private readonly edges = new Map<number, Map<number, number>>();
  /** Where to go on from when a character leads nowhere: the longest suffix that also starts a term. */
  private readonly fallbacks = new Uint16Array(MAX_STATES);
  private states = 1;
  readonly endings: (Ending[] | undefined)[] = new Array(MAX_STATES);

  get loaded(): boolean {
    return this.states > 1;
  }

  load(lexicons: readonly Lexicon[]): void {
    const levels: Edge[][] = [];
    for (const [concept, list] of lexicons.flatMap((lexicon) => Object.entries(lexicon))) {
      const id = conceptId(concept);
      for (const term of termsOf(list)) this.add(term, id, levels);
    }
    // Level by level, so that a state's fallback, which is shorter, is ready before it.
    for (const level of levels) for (const edge of level) this.link(edge);
  }

  next(state: number, character: number): number {
    const column = character - FIRST_COLUMN;
    return column < ROW ? (this.rows[state * ROW + column] as number) : this.search(state, character);
  }

  private search(from: number, character: number): number {
    const edges = this.edges.get(character);
    if (!edges) return ROOT;
    for (let state = from; state !== ROOT; state = this.fallbacks[state] as number) {
      const child = edges.get(state);
      if (child !== undefined) return child;
    }
    return ROOT;
  }

  private add(term: string, concept: number, levels: Edge[][]): void {
    const { characters, words } = spell(term);
    let state = ROOT;
    for (let depth = 0; depth < characters.length; depth++) {
      levels[depth] ??= [];
      state = this.grow(state, characters[depth] as number, levels[depth] as Edge[]);
    }
    const endings = this.endings[state] ?? [];
    if (!endings.some((ending) => ending.concept === concept)) this.endings[state] = [...endings, { concept, words }];
  }

  private grow(parent: number, character: number, level: Edge[]): number {
    const known = this.next(parent, character);
    if (known !== ROOT) return known;
    const child = this.states++;
    if (child === MAX_STATES) throw new Error("the lexicons have outgrown the automaton");
    if (character - FIRST_COLUMN < ROW) this.rows[parent * ROW + character - FIRST_COLUMN] = child;
    else this.edges.set(character, (this.edges.get(character) ?? new Map()).set(parent, child));
    level.push({ parent, character, child });
    return child;
  }

  private link({ parent, character, child }: Edge): void {
    const { rows, fallbacks, endings } = this;
    const fallback = parent === ROOT ? ROOT : this.next(fallbacks[parent] as number, character);
    fallbacks[child] = fallback;
    const inherited = endings[fallback];
    if (inherited) endings[child] = (endings[child] ?? []).concat(inherited);
    if (fallback === ROOT) {
      rows[child * ROW] ||= rows[ROOT] as number;
      return;
    }
    for (let column = 0; column < ROW; column++) rows[child * ROW + column] ||= rows[fallback * ROW + column] as number;
  }
}

/** The characters that the automaton reads for a term. */
function spell(term: string): { characters: number[]; words: number } {
  const characters: number[] = [];
  let words = 0;
  let inWord = false;
  for (let at = 0; at < term.length; at++) {
    const character = fold(term.charCodeAt(at));
    if (character === IGNORED) continue;
    if (character >= SOLO || (character >= FIRST_LETTER && !inWord)) {
      characters.push(GAP);
      words++;
    }
    if (character >= FIRST_LETTER) characters.push(character);
    inWord = character >= FIRST_LETTER && character < SOLO;
  }
  if (!term.endsWith("*")) characters.push(GAP);
  return { characters, words };
}
