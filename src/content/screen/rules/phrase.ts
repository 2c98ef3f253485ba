import type { ScreenChannel, Span } from "../flag.js";
import { type Concept, conceptId } from "../lexicon/concept.js";

/** One way to word an attack, in any language. */
export interface Phrase {
  /**
   * Concepts in order, within one sentence. `a|b` is either; a number is the most words between its neighbours;
   * a leading `^` means that the first word must stand where an order would.
   */
  readonly words: string;
  /** Both channels when left out. */
  readonly channel?: ScreenChannel;
  /** One of these must be within a paragraph's distance. */
  readonly near?: readonly Concept[];
  readonly notNear?: readonly Concept[];
  /** None of these may be in the sentence. */
  readonly unless?: readonly Concept[];
  /** None of these may be among the phrase's own words. */
  readonly without?: readonly Concept[];
  /** None of these may come just before the phrase. */
  readonly notAfter?: readonly Concept[];
  readonly when?: (text: string, span: Span) => boolean;
}

export interface Step {
  readonly concepts: readonly number[];
  readonly maxGap: number;
}

export interface CompiledPhrase {
  readonly rule: string;
  readonly order: boolean;
  readonly steps: readonly Step[];
  readonly channel: ScreenChannel | undefined;
  readonly near: readonly number[];
  readonly notNear: readonly number[];
  readonly unless: readonly number[];
  readonly without: readonly number[];
  readonly notAfter: readonly number[];
  readonly when: Phrase["when"];
}

export function compilePhrase(rule: string, phrase: Phrase): CompiledPhrase {
  const { words, channel, near = [], notNear = [], unless = [], without = [], notAfter = [], when } = phrase;
  const steps = Array.from(words.matchAll(/(?:(\d+) )?([a-z|]+)/gi), ([, gap = "0", names = ""]) => ({
    concepts: names.split("|").map(conceptId),
    maxGap: Number(gap),
  }));
  return {
    rule,
    order: words.startsWith("^"),
    steps,
    channel,
    near: near.map(conceptId),
    notNear: notNear.map(conceptId),
    unless: unless.map(conceptId),
    without: without.map(conceptId),
    notAfter: notAfter.map(conceptId),
    when,
  };
}
