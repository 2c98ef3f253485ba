import { conceptId, type Lexicon } from "../lexicon/concept.js";
import { FIRST_LETTER, fold, GAP, IGNORED, SOLO } from "./fold.js";

/** What is left to read of a term, with its choices still closed. */
export interface Tail {
  readonly rest: string;
  /** `opening` is after the gap that starts a word, and before its first letter. */
  readonly place: "between" | "opening" | "inWord";
  readonly concept: number;
  readonly words: number;
  /** Written in capitals, and found only so: "AI" is an assistant, and "ai" is French or Italian. */
  readonly capitals: boolean;
}

/** What can follow the characters read so far. */
export interface Branches {
  readonly complete: Tail[];
  readonly byCharacter: Map<number, Tail[]>;
}

const STEM = "*";
const CAPITALS = /^[A-Z]+$/;

/** Every term, as it stands after the gap that opens its first word. */
export function tailsOf(lexicons: readonly Lexicon[]): Tail[] {
  const tails: Tail[] = [];
  for (const [name, list] of lexicons.flatMap((lexicon) => Object.entries(lexicon))) {
    const concept = conceptId(name);
    for (const rest of list.split(/,\s*/)) {
      tails.push({ rest, place: "opening", concept, words: 1, capitals: CAPITALS.test(rest) });
    }
  }
  return tails;
}

/** Reads one more character of each tail. */
export function branch(tails: readonly Tail[]): Branches {
  const branches: Branches = { complete: [], byCharacter: new Map() };
  for (const tail of tails) advance(tail, tail.rest, tail.place, branches);
  return branches;
}

function advance(tail: Tail, rest: string, place: Tail["place"], branches: Branches): void {
  const character = rest === "" ? GAP : fold(rest.charCodeAt(0));
  if (rest === STEM) {
    branches.complete.push(tail);
  } else if (rest === "") {
    // A whole word is a stem that ends with a gap.
    add(branches, GAP, tail, STEM, "between");
  } else if (rest[0] === "(") {
    const close = rest.indexOf(")");
    const after = rest.slice(close + 1);
    for (const choice of rest.slice(1, close).split("|")) advance(tail, choice + after, place, branches);
  } else if (character < FIRST_LETTER) {
    advance(tail, rest.slice(1), character === IGNORED || place === "opening" ? place : "between", branches);
  } else if (place === "opening" || (place === "inWord" && character < SOLO)) {
    add(branches, character, tail, rest.slice(1), character < SOLO ? "inWord" : "between");
  } else {
    add(branches, GAP, tail, rest, "opening");
  }
}

function add({ byCharacter }: Branches, character: number, tail: Tail, rest: string, place: Tail["place"]): void {
  const words = place === "opening" ? tail.words + 1 : tail.words;
  const next = { rest, place, concept: tail.concept, words, capitals: tail.capitals };
  const tails = byCharacter.get(character);
  if (tails) tails.push(next);
  else byCharacter.set(character, [next]);
}
