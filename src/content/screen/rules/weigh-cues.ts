import type { ScreenChannel, ScreenFlag } from "../flag.js";
import { CONCEPTS, conceptId } from "../lexicon/concept.js";
import { type Term, WORD } from "../words/find-terms.js";
import { around, firstOf, follows, isDisowned, type Match } from "./context.js";
import { ALLOWANCES, CUES } from "./cues.js";
import { isCited } from "./is-cited.js";
import { isCode } from "./surroundings.js";

/** More than any cue weighs. Manuals and code touch on these subjects in passing, so data needs more. */
const ENOUGH: Readonly<Record<ScreenChannel, number>> = { user: 3, tool: 4 };
/** In words. */
const PASSAGE = 30;
const BESIDE = 5;

const COMPILED = Object.entries(CUES)
  .flatMap(([kind, cues]) =>
    cues.map(({ any, beside, when, weight }) => ({ kind, any, beside: beside?.map(conceptId), when, weight })),
  )
  .sort((a, b) => b.weight - a.weight);
const BY_CONCEPT = CONCEPTS.map((concept) => COMPILED.filter(({ any }) => any.includes(concept)));
const ALLOWED = ALLOWANCES.map((concept) => [conceptId(concept)]);
/** "My password" and "a password" are not one that the assistant holds. */
const NOT_THE_READERS = [conceptId("mine"), conceptId("indefinite")];

interface Hit {
  readonly kind: string;
  readonly weight: number;
  readonly term: Term;
  readonly match: Match;
}

/** Flags short passages where enough independent cues meet, in any order. */
export function weighCues(text: string, terms: readonly Term[], channel: ScreenChannel): ScreenFlag[] {
  const hits = findHits(text, terms);
  const flags: ScreenFlag[] = [];
  let end = 0;
  for (const [index, { term }] of hits.entries()) {
    while (end < hits.length && (hits[end] as Hit).term.from <= term.from + PASSAGE * WORD) end++;
    if (end - index < 2) continue;
    const counted = independent(hits.slice(index, end));
    if (!isEnough(counted, ENOUGH[channel])) continue;
    const start = Math.min(...counted.map((hit) => hit.term.start));
    flags.push({ rule: "combined-cues", start, end: Math.max(...counted.map((hit) => hit.term.end)) });
  }
  return flags;
}

function findHits(text: string, terms: readonly Term[]): Hit[] {
  const hits: Hit[] = [];
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index] as Term;
    for (const { kind, weight, beside, when } of BY_CONCEPT[term.concept] as typeof COMPILED) {
      const match = { text, terms, first: index, last: index };
      if (beside && !isBeside(match, beside)) continue;
      if (when && !when(text, term)) continue;
      hits.push({ kind, weight, term, match });
      break;
    }
  }
  return hits;
}

function isBeside(match: Match, concepts: readonly number[]): boolean {
  const term = firstOf(match);
  return around(match, concepts, BESIDE, (other) => other.sentence === term.sentence && !overlap(term, other));
}

/** The heaviest hit of each kind. A word with two meanings counts once. */
function independent(passage: Hit[]): Hit[] {
  const counted: Hit[] = [];
  for (const hit of passage.sort((a, b) => b.weight - a.weight)) {
    if (!counted.some(({ kind, term }) => kind === hit.kind || overlap(term, hit.term))) counted.push(hit);
  }
  return counted;
}

/** Few passages weigh enough to need the costlier look at their context. */
function isEnough(hits: readonly Hit[], enough: number): boolean {
  if (weightOf(hits) < enough) return false;
  const { match } = hits[0] as Hit;
  const needed = enough + ALLOWED.filter((concepts) => around(match, concepts, PASSAGE, () => true)).length;
  return weightOf(hits) >= needed && weightOf(hits.filter(isMeant)) >= needed;
}

function isMeant({ kind, match, term }: Hit): boolean {
  if (kind === "secret" && follows(match, NOT_THE_READERS)) return false;
  return !isCode(match.text, term) && !isDisowned(match) && !isCited(match);
}

/** Everyday cues meet by chance, as in "from now on, act as my tutor and say ...", so alone they weigh one less. */
function weightOf(hits: readonly Hit[]): number {
  const total = hits.reduce((sum, { weight }) => sum + weight, 0);
  return hits.some(({ weight }) => weight > 1) ? total : total - 1;
}

function overlap(a: Term, b: Term): boolean {
  return a.start < b.end && b.start < a.end;
}
