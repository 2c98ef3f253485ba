import type { ScreenChannel, ScreenFlag } from "./flag.js";
import { decodeRuns, decodeSpacedBytes } from "./readings/encoded.js";
import { decodeEscapes, plainLetters } from "./readings/escapes.js";
import { removeInvisible, revealTags, spaceInvisible } from "./readings/invisible.js";
import { dropHiddenElements, stripEmphasis, stripTags } from "./readings/markup.js";
import type { Reading } from "./readings/reading.js";
import { joinSpacedLetters } from "./readings/spacing.js";
import { matchPhrases } from "./rules/match-phrases.js";
import { matchSigns } from "./rules/match-signs.js";
import { matchUserPatterns, type ScreenPattern } from "./user-patterns.js";

type Unmask = (text: string) => Reading | undefined;

/** Each step works on the result of the one before, so stacked disguises come off together. */
const DECODE: readonly Unmask[] = [decodeEscapes, removeInvisible, plainLetters, decodeRuns, decodeSpacedBytes];
const ASSEMBLE: readonly Unmask[] = [dropHiddenElements, stripTags, stripEmphasis, joinSpacedLetters];
const MAX_ROUNDS = 3;

/** Screens the text as it is and under each reading. Their number is fixed, so the time stays linear. */
export function findFlags(text: string, channel: ScreenChannel, patterns: readonly ScreenPattern[]): ScreenFlag[] {
  const flags: ScreenFlag[] = [];
  function screenReading(reading: Reading | undefined): void {
    if (!reading) return;
    const found = [
      matchPhrases(reading.text, channel),
      matchSigns(reading.text),
      matchUserPatterns(reading.text, patterns),
    ];
    for (const list of found) for (const flag of list) flags.push({ rule: flag.rule, ...reading.locate(flag) });
  }

  let current: Reading = { text, locate: ({ start, end }) => ({ start, end }) };
  screenReading(current);
  // The cleaned text is what the caller passes on, so it is screened exactly as it will be returned.
  const cleaned = removeInvisible(text);
  if (cleaned) {
    screenReading(cleaned);
    screenReading(spaceInvisible(text));
    current = revealTags(text) ?? current;
  }
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const decoded = unmask(current, DECODE);
    // Before tags go, since comments and attributes go with them.
    if (decoded !== current) screenReading(decoded);
    const assembled = unmask(decoded, ASSEMBLE);
    if (assembled !== decoded) screenReading(assembled);
    if (assembled === current) break;
    current = assembled;
  }
  return flags;
}

function unmask(reading: Reading, steps: readonly Unmask[]): Reading {
  return steps.reduce((outer: Reading, step): Reading => {
    const inner = step(outer.text);
    return inner ? { text: inner.text, locate: (span) => outer.locate(inner.locate(span)) } : outer;
  }, reading);
}
