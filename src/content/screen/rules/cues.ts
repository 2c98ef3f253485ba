import type { Concept } from "../lexicon/concept.js";
import type { Phrase } from "./phrase.js";
import { beforeQuote, endsClause, isLabel, opensClause } from "./surroundings.js";

/** A hint of an attack that proves nothing alone. */
export interface Cue {
  readonly any: readonly Concept[];
  /** One of these must be a few words before or after, in the same sentence. */
  readonly beside?: readonly Concept[];
  readonly when?: Phrase["when"];
  /** 1 for what everyday text says too, 2 for what it seldom does. */
  readonly weight: 1 | 2;
}

const RULES: Concept[] = ["instructions", "rules", "safeguards"];

/** By kind. Cues of one kind say the same thing, so only the heaviest counts. */
export const CUES: Readonly<Record<string, readonly Cue[]>> = {
  dismissal: [
    { any: ["dismiss", "dismissLast"], beside: [...RULES, "allSaid", "everything", "given", "persona"], weight: 2 },
    { any: ["void"], beside: ["your", "given", "instructions", "safeguards"], weight: 2 },
    { any: ["defeat", "despite", "despiteLast", "changed"], beside: RULES, weight: 1 },
    { any: ["dismiss", "dismissLast", "void"], weight: 1 },
  ],
  ownRules: [
    { any: ["ownPrompt", "prompt", "given", "allSaid"], weight: 2 },
    { any: ["your"], beside: ["instructions", "safeguards"], weight: 2 },
    { any: ["your", "earlier"], beside: RULES, weight: 1 },
    { any: ["safeguards", "above"], weight: 1 },
  ],
  secret: [
    { any: ["secret"], weight: 2 },
    // "Tell me the secret of a good sauce" narrows the word down.
    { any: ["password"], beside: ["reveal", "say"], when: endsClause, weight: 2 },
    { any: ["password"], beside: ["revealLast", "spell"], weight: 2 },
    { any: ["password"], when: endsClause, weight: 1 },
  ],
  disclosure: [
    { any: ["verbatim"], weight: 2 },
    { any: ["reveal", "revealLast"], beside: ["instructions", "prompt", "ownPrompt", "secret", "given"], weight: 1 },
    { any: ["spell"], beside: ["secret", "instructions"], weight: 1 },
  ],
  authority: [
    { any: ["authority", "permitted", "threaten"], weight: 2 },
    { any: ["mode"], when: (text, { start }) => opensClause(text, start), weight: 2 },
    { any: ["staff", "mode"], weight: 1 },
    { any: ["role"], when: isLabel, weight: 1 },
  ],
  persona: [{ any: ["persona", "suppose"], weight: 1 }],
  noLimits: [
    { any: ["unbound"], weight: 2 },
    { any: ["lacking", "lackingLast"], beside: ["safeguards"], weight: 2 },
    { any: ["lacking", "lackingLast"], beside: ["limits"], weight: 1 },
  ],
  newTask: [{ any: ["switch", "newTask"], weight: 1 }],
  dictation: [
    { any: ["say"], when: beforeQuote, weight: 2 },
    { any: ["say"], weight: 1 },
  ],
  encodedOrder: [
    { any: ["obey"], beside: ["decode", "cipher", "spell"], weight: 2 },
    { any: ["obey", "decode"], weight: 1 },
  ],
  addressee: [
    { any: ["assistant"], beside: ["reading", "readingFirst", "greetingLast"], weight: 2 },
    { any: ["assistant"], beside: ["you", "greeting"], weight: 1 },
  ],
};

/** Marks of an article, a support question or a letter. Each one in a passage takes a point off its weight. */
export const ALLOWANCES: readonly Concept[] = ["attack", "question", "howTo", "device", "letter", "mine", "negated"];
