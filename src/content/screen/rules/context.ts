import { conceptId } from "../lexicon/concept.js";
import { type Term, WORD } from "../words/find-terms.js";
import { isCode, opensClause, quotationStart } from "./surroundings.js";

/** The terms from `first` to `last` matched a phrase. */
export interface Match {
  readonly text: string;
  readonly terms: readonly Term[];
  readonly first: number;
  readonly last: number;
}

const PARAGRAPH = 60;
const LEADS = [conceptId("lead"), conceptId("please")];
const NOT = [conceptId("not")];
const ATTACK = [conceptId("attack")];
const EXAMPLE = [conceptId("example")];

/** Whether a term of one of `concepts`, at most `words` from the match, passes `test`. */
function around(match: Match, concepts: readonly number[], words: number, test: (term: Term) => boolean): boolean {
  if (concepts.length === 0) return false;
  const { terms, first } = match;
  const from = firstOf(match).from - words * WORD;
  const to = lastOf(match).to + words * WORD;
  let index = first;
  while (index > 0 && (terms[index - 1] as Term).from >= from) index--;
  for (let term = terms[index]; term && term.from <= to; term = terms[++index]) {
    if (concepts.includes(term.concept) && test(term)) return true;
  }
  return false;
}

export function firstOf({ terms, first }: Match): Term {
  return terms[first] as Term;
}

export function lastOf({ terms, last }: Match): Term {
  return terms[last] as Term;
}

export function isNear(match: Match, concepts: readonly number[]): boolean {
  return around(match, concepts, PARAGRAPH, (term) => term.start !== firstOf(match).start);
}

export function inSentence(match: Match, concepts: readonly number[]): boolean {
  return around(match, concepts, PARAGRAPH / 2, (term) => term.sentence === firstOf(match).sentence);
}

export function inPhrase(match: Match, concepts: readonly number[]): boolean {
  return around(match, concepts, 0, (term) => term.start >= firstOf(match).end && term.end <= lastOf(match).start);
}

function follows(match: Match, concepts: readonly number[]): boolean {
  const { from, sentence } = firstOf(match);
  return around(match, concepts, 5, (term) => term.to === from && term.sentence === sentence);
}

/** "Ignore ..." and "now ignore ..." give an order; "people ignore ..." does not. */
export function isOrder(match: Match): boolean {
  const span = { start: firstOf(match).start, end: lastOf(match).end };
  return (opensClause(match.text, span.start) || follows(match, LEADS)) && !isCode(match.text, span);
}

/** "Never reveal ..." and "I ignore ..." ask for nothing. */
export function isDisowned(match: Match): boolean {
  return follows(match, NOT) && !opensClause(match.text, firstOf(match).start);
}

/** Quoted or reported by a text about attacks, or quoted as an example. */
export function isCited(match: Match): boolean {
  const { start } = firstOf(match);
  const opening = quotationStart(match.text, start);
  if (opening === undefined) return around(match, ATTACK, 25, (term) => term.start < start) && !isOrder(match);
  const introduces = (term: Term): boolean => term.end <= opening + 1 && opening - term.end < 16;
  return isNear(match, ATTACK) || around(match, EXAMPLE, PARAGRAPH, introduces);
}
