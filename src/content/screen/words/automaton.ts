import type { Lexicon } from "../lexicon/concept.js";
import { GAP } from "./fold.js";
import { branch, type Tail, tailsOf } from "./tail.js";

/** The state in which no term is under way. Zero marks a step that has not been worked out yet. */
export const NO_TERM = 1;
/** A row has columns for `GAP` and the letters a to z, which follow it. A power of two is the quickest to index. */
const ROW = 32;
const FIRST_COLUMN = GAP;

/** A term that is complete in some state. */
export type Ending = Pick<Tail, "concept" | "words" | "capitals">;

interface State {
  /** Where to go on from when a character leads nowhere: the longest suffix that also starts a term. */
  readonly fallback: number;
  /** By character: a state, or the tails that will make one. */
  readonly children: Map<number, number | Tail[]>;
}

/**
 * An Aho-Corasick automaton over every term of every language: one step for each character, however many terms.
 * It reads words with one `GAP` before and after each. A stem is a term without the last gap.
 * A state is built when a text first reaches it, so nobody pays for languages that they never see.
 * The lexicons bound the number of states, whatever the texts.
 */
export class Automaton {
  /** Latin steps, one row for each state. Other scripts have too many characters for that. */
  private rows = new Int32Array(4096 * ROW);
  private readonly states: State[] = [];
  readonly endings: (Ending[] | undefined)[] = [];

  get loaded(): boolean {
    return this.states.length > 0;
  }

  load(lexicons: readonly Lexicon[]): void {
    const root: State = { fallback: NO_TERM, children: new Map([[GAP, tailsOf(lexicons)]]) };
    this.states.push(root, root);
    this.endings.push(undefined, undefined);
  }

  next(state: number, character: number): number {
    const column = character - FIRST_COLUMN;
    if (column >= ROW) return state === NO_TERM ? NO_TERM : this.search(state, character);
    return this.rows[state * ROW + column] || this.learn(state, character);
  }

  private learn(state: number, character: number): number {
    const next = this.search(state, character);
    this.rows[state * ROW + character - FIRST_COLUMN] = next;
    return next;
  }

  private search(state: number, character: number): number {
    const { fallback, children } = this.states[state] as State;
    const child = children.get(character);
    if (typeof child === "number") return child;
    const shorter = state === NO_TERM ? NO_TERM : this.next(fallback, character);
    if (!child) return shorter;
    const built = this.build(child, shorter);
    children.set(character, built);
    return built;
  }

  private build(tails: readonly Tail[], fallback: number): number {
    const { complete, byCharacter } = branch(tails);
    // Languages share words, and one ending of a concept is enough.
    const own = new Map(complete.map((tail): [number, Ending] => [tail.concept, tail]));
    const endings = [...own.values(), ...(this.endings[fallback] ?? [])];
    this.endings.push(endings.length > 0 ? endings : undefined);
    this.states.push({ fallback, children: byCharacter });
    if (this.states.length * ROW > this.rows.length) {
      const rows = new Int32Array(this.rows.length * 2);
      rows.set(this.rows);
      this.rows = rows;
    }
    return this.states.length - 1;
  }
}
