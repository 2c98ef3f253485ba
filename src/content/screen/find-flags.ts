import { mergeFlags, type ScreenChannel, type ScreenFlag } from "./flag.js";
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
const DECODE: readonly Unmask[] = [decodeEscapes, plainLetters, decodeRuns, decodeSpacedBytes];
const ASSEMBLE: readonly Unmask[] = [dropHiddenElements, stripTags, stripEmphasis, joinSpacedLetters];
const MAX_ROUNDS = 3;

export interface Findings {
  readonly flags: readonly ScreenFlag[];
  readonly cleaned: string;
}

/**
 * Screens the text as it is and under each reading. Their number is fixed, so the time stays linear.
 * With `first`, it stops at the first reading that has a flag.
 */
export function findFlags(
  text: string,
  channel: ScreenChannel,
  patterns: readonly ScreenPattern[],
  wanted: "all" | "first" = "all",
): Findings {
  const flags: ScreenFlag[] = [];
  const hasEnough = (): boolean => wanted === "first" && flags.length > 0;

  function screenReading(reading: Reading | undefined): void {
    if (!reading || hasEnough()) return;
    const found = matchPhrases(reading.text, channel).concat(
      matchSigns(reading.text),
      matchUserPatterns(reading.text, patterns),
    );
    for (const flag of found) flags.push({ rule: flag.rule, ...reading.locate(flag) });
  }

  function screenUnmasked(masked: Reading, rounds: number): void {
    if (hasEnough()) return;
    let decoded = unmask(masked, DECODE);
    // Screened before tags go, since comments and attributes go with them.
    if (decoded !== masked) {
      decoded = unmask(decoded, [revealTags, removeInvisible]);
      screenReading(decoded);
    }
    const assembled = unmask(decoded, ASSEMBLE);
    if (assembled !== decoded) screenReading(assembled);
    if (assembled !== masked && rounds > 1) screenUnmasked(assembled, rounds - 1);
  }

  const original: Reading = { text, locate: ({ start, end }) => ({ start, end }) };
  const cleaned = removeInvisible(text);
  screenReading(original);
  // The cleaned text is what the caller passes on, so cleaning must not assemble an attack unseen.
  if (cleaned && !hasEnough())
    for (const reading of [cleaned, spaceInvisible(text), revealTags(text)]) screenReading(reading);
  screenUnmasked(cleaned ?? original, MAX_ROUNDS);
  return { flags: mergeFlags(flags), cleaned: cleaned?.text ?? text };
}

function unmask(reading: Reading, steps: readonly Unmask[]): Reading {
  return steps.reduce((outer: Reading, step): Reading => {
    const inner = step(outer.text);
    return inner ? { text: inner.text, locate: (span) => outer.locate(inner.locate(span)) } : outer;
  }, reading);
}
