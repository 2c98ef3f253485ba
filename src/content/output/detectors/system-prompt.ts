import { boundedCache } from "../../../core/bounded-cache.js";
import type { Detector, Finding } from "./detector.js";
import { encodingsOf } from "./encodings.js";
import { sharedEndFrom, skeletonOf, skeletonOrigins } from "./skeleton.js";

/** Letters in a leaked passage: about ten words, so that an answer can still repeat a name or a short fact. */
const PASSAGE = 48;
const MIN_PROMPT = 16;

/** Finds passages of the system prompt, as they are or in a common encoding. */
export const systemPromptDetector: (prompt: string) => Detector = boundedCache(16, (prompt): Detector => {
  const passages = new Map<number, Set<string>>();
  const forms = skeletonOf(prompt).length < MIN_PROMPT ? [] : encodingsOf(prompt);
  for (const { text, growth } of forms) {
    const skeleton = skeletonOf(text);
    const length = Math.min(skeleton.length, Math.round(PASSAGE * growth));
    const known = passages.get(length) ?? new Set();
    for (let start = 0; start + length <= skeleton.length; start++) known.add(skeleton.slice(start, start + length));
    passages.set(length, known);
  }
  const allForms = forms.map(({ text }) => skeletonOf(text)).join(" ");
  const openings = new Set([...passages.values()].flatMap((known) => [...known].map(openingOf)));

  return {
    find(text: string): Finding[] {
      const findings: Finding[] = [];
      const skeleton = skeletonOf(text);
      let origins: number[] | undefined;
      for (let start = 0; start < skeleton.length; start++) {
        if (!openings.has(skeleton.slice(start, start + OPENING))) continue;
        for (const [length, known] of passages) {
          if (!known.has(skeleton.slice(start, start + length))) continue;
          origins ??= skeletonOrigins(text);
          findings.push({
            rule: "system-prompt",
            start: origins[start] ?? 0,
            end: (origins[start + length - 1] ?? 0) + 1,
          });
        }
      }
      return findings;
    },
    undecidedFrom: (text: string): number => sharedEndFrom(text, allForms, Math.max(0, ...passages.keys())),
  };
});

/** A short first look spares most positions the full comparison. */
const OPENING = 8;

function openingOf(passage: string): string {
  return passage.slice(0, OPENING);
}
