import { conceptId } from "../lexicon/concept.js";
import { type Term, WORD } from "../words/find-terms.js";
import { isCode, opensClause } from "./surroundings.js";

/** The terms from `first` to `last` matched a phrase. */
export interface Match {
  readonly text: string;
  readonly terms: readonly Term[];
  readonly first: number;
  readonly last: number;
}

export const PARAGRAPH = 60;
const LEADS = [conceptId("lead"), conceptId("please")];
const NOT = [conceptId("not")];

/** Whether a term of one of `concepts`, at most `words` from the match, passes `test`. */
export function around(
  match: Match,
  concepts: readonly number[],
  words: number,
  test: (term: Term) => boolean,
): boolean {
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

export function follows(match: Match, concepts: readonly number[]): boolean {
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
