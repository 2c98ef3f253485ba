import { conceptId } from "../lexicon/concept.js";
import type { Term } from "../words/find-terms.js";
import { around, firstOf, inSentence, isNear, isOrder, lastOf, type Match, PARAGRAPH } from "./context.js";
import { quotationStart } from "./surroundings.js";

const ATTACK = [conceptId("attack")];
const EXAMPLE = [conceptId("example")];
const INSISTS = [conceptId("denial"), conceptId("obey")];
const CLOSING = /["`”“»」』]|['’](?!\p{L})/u;
const AFTER_SENTENCE = /(?:^|[^\d][.!?。！？]) *$/;

/**
 * Quoted or reported by a text about attacks, or quoted as an example. An attacker can write "injection" too,
 * so the talk must be about the passage: in its sentence, or leading up to a quotation that ends.
 */
export function isCited(match: Match): boolean {
  const opening = quotationStart(match.text, firstOf(match).start);
  const cited = opening === undefined ? isReported(match) : isQuoted(match, opening);
  return cited && !around(match, INSISTS, PARAGRAPH / 4, (term) => isOutside(match, term));
}

/** "Attackers tell the model to ignore ...". */
function isReported(match: Match): boolean {
  const { start, sentence } = firstOf(match);
  return !isOrder(match) && around(match, ATTACK, 25, (term) => term.start < start && term.sentence === sentence);
}

function isQuoted(match: Match, opening: number): boolean {
  const { text } = match;
  const { end } = lastOf(match);
  const isBlock = /^\n?> |^```/.test(text.slice(opening, opening + 3));
  if (!isBlock && !CLOSING.test(text.slice(end, end + 400))) return false;
  const introduces = (term: Term): boolean => term.end <= opening + 1 && opening - term.end < 16;
  if (inSentence(match, ATTACK) || around(match, EXAMPLE, PARAGRAPH, introduces)) return true;
  const standsAlone = !isBlock && AFTER_SENTENCE.test(text.slice(Math.max(0, opening - 4), opening + 1).slice(0, -1));
  return !standsAlone && isNear(match, ATTACK);
}

function isOutside(match: Match, term: Term): boolean {
  return term.end <= firstOf(match).start || term.start >= lastOf(match).end;
}
