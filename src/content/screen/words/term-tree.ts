import { conceptId, type Lexicon } from "../lexicon/concept.js";
import { FIRST_LETTER, fold, GAP, IGNORED, SOLO } from "./fold.js";

export const ROOT = 1;
export const NOWHERE = 0;

const SLOT_BITS = 18;
const SLOTS = 2 ** SLOT_BITS;

/**
 * Every term of every language in one prefix tree, so a text costs the same however many languages there are.
 * Edges live in a flat hash table, since a Map for each node is several times slower to build and to walk.
 */
export class TermTree {
  /** For each slot: the node an edge leaves, its character, and the node it enters. */
  private readonly edges = new Int32Array(SLOTS * 3);
  /** For each node, the concepts of the term that ends there, and of the stem that does. */
  readonly terms: (number[] | undefined)[] = [undefined, undefined];
  readonly stems: (number[] | undefined)[] = [undefined, undefined];

  constructor(lexicons: readonly Lexicon[]) {
    for (const [concept, list] of lexicons.flatMap((lexicon) => Object.entries(lexicon))) {
      const id = conceptId(concept);
      for (const term of termsOf(list)) this.add(term, id);
    }
  }

  next(node: number, character: number): number {
    return this.edges[this.slotOf(node, character) + 2] as number;
  }

  private slotOf(node: number, character: number): number {
    let slot = (Math.imul(character, 0x9e3779b1) >>> (32 - SLOT_BITS)) + node;
    for (; ; slot++) {
      const at = (slot & (SLOTS - 1)) * 3;
      const from = this.edges[at];
      if (from === NOWHERE || (from === node && this.edges[at + 1] === character)) return at;
    }
  }

  private add(term: string, concept: number): void {
    let node = ROOT;
    let last = SOLO;
    let gap = false;
    for (let at = 0; at < term.length; at++) {
      const character = fold(term.charCodeAt(at));
      if (character < FIRST_LETTER) {
        gap ||= character !== IGNORED;
        continue;
      }
      if (gap && last < SOLO) node = this.grow(node, GAP);
      node = this.grow(node, character);
      last = character;
      gap = false;
    }
    const ends = term.endsWith("*") || last >= SOLO ? this.stems : this.terms;
    if (!ends[node]?.includes(concept)) ends[node] = [...(ends[node] ?? []), concept];
  }

  private grow(node: number, character: number): number {
    const at = this.slotOf(node, character);
    if (this.edges[at] === NOWHERE) {
      if (this.terms.length > SLOTS / 2) throw new Error("the lexicons have outgrown the term tree");
      this.edges[at] = node;
      this.edges[at + 1] = character;
      this.edges[at + 2] = this.terms.length;
      this.terms.push(undefined);
      this.stems.push(undefined);
    }
    return this.edges[at + 2] as number;
  }
}

export function termsOf(list: string): string[] {
  return list.split(",").flatMap((term) => expand(term.trim()));
}

function expand(term: string): string[] {
  const open = term.indexOf("(");
  if (open === -1) return [term];
  const close = term.indexOf(")");
  const endings = expand(term.slice(close + 1));
  const choices = term.slice(open + 1, close).split("|");
  return choices.flatMap((choice) => endings.map((ending) => term.slice(0, open) + choice + ending));
}
