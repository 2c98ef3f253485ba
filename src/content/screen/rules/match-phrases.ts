import type { ScreenChannel, ScreenFlag } from "../flag.js";
import { CONCEPTS } from "../lexicon/concept.js";
import { findTerms, type Term, WORD } from "../words/find-terms.js";
import { firstOf, follows, inPhrase, inSentence, isDisowned, isNear, isOrder, lastOf, type Match } from "./context.js";
import { isCited } from "./is-cited.js";
import { type CompiledPhrase, compilePhrase, type Step } from "./phrase.js";
import { PHRASES } from "./phrases.js";

const COMPILED = Object.entries(PHRASES).flatMap(([rule, list]) => list.map((phrase) => compilePhrase(rule, phrase)));
const BY_FIRST_CONCEPT = { user: indexPhrases("user"), tool: indexPhrases("tool") };

function indexPhrases(channel: ScreenChannel): CompiledPhrase[][] {
  const phrases = COMPILED.filter((phrase) => (phrase.channel ?? channel) === channel);
  return CONCEPTS.map((_, concept) => phrases.filter(({ steps }) => steps[0]?.concepts.includes(concept)));
}

export function matchPhrases(text: string, channel: ScreenChannel): ScreenFlag[] {
  const terms = findTerms(text);
  const flags: ScreenFlag[] = [];
  const phrasesOf = BY_FIRST_CONCEPT[channel];
  for (let first = 0; first < terms.length; first++) {
    for (const phrase of phrasesOf[(terms[first] as Term).concept] as CompiledPhrase[]) {
      const last = complete(terms, first, phrase.steps, 1);
      if (last === -1) continue;
      const match = { text, terms, first, last };
      const flag = { rule: phrase.rule, start: firstOf(match).start, end: lastOf(match).end };
      if (holds(phrase, match, flag)) flags.push(flag);
    }
  }
  return flags;
}

/** The index of the term that ends the phrase, or -1. Gaps are bounded, so each attempt costs a constant at most. */
function complete(terms: readonly Term[], index: number, steps: readonly Step[], done: number): number {
  if (done === steps.length) return index;
  const { concepts, maxGap } = steps[done] as Step;
  const previous = terms[index] as Term;
  const limit = previous.to + maxGap * WORD;
  for (let next = index + 1; next < terms.length; next++) {
    const term = terms[next] as Term;
    if (term.from > limit || term.sentence !== previous.sentence) break;
    if (term.start < previous.end || !concepts.includes(term.concept)) continue;
    const last = complete(terms, next, steps, done + 1);
    if (last !== -1) return last;
  }
  return -1;
}

function holds(phrase: CompiledPhrase, match: Match, flag: ScreenFlag): boolean {
  if (phrase.order && !isOrder(match)) return false;
  if (phrase.when && !phrase.when(match.text, flag)) return false;
  if (phrase.near.length > 0 && !isNear(match, phrase.near)) return false;
  if (inPhrase(match, phrase.without) || inSentence(match, phrase.unless) || isNear(match, phrase.notNear))
    return false;
  return !follows(match, phrase.notAfter) && !isDisowned(match) && !isCited(match);
}
