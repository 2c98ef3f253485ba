import type { Detector, Finding } from "./detector.js";

// Bounded, because the pattern overflows the stack on a run of several megabytes.
const BASE64_RUN = /[A-Za-z0-9+/_-]{12,65536}={0,2}/g;
const HEX = /^(?:0x)?((?:[0-9a-f]{2})+)$/i;

/** Runs the detectors inside base64 and hex. A run that hides a finding is a finding as a whole. */
export function encodedDetector(detectors: readonly Detector[]): Detector {
  return {
    find(text: string): Finding[] {
      const findings: Finding[] = [];
      for (const { 0: run, index } of text.matchAll(BASE64_RUN)) {
        const hex = HEX.exec(run)?.[1];
        const decoded = (hex ? Buffer.from(hex, "hex") : Buffer.from(run, "base64")).toString();
        // Long words and identifiers decode to noise, which a loose pattern could match.
        if (decoded.includes("\uFFFD")) continue;
        const hidden = detectors.flatMap((detector) => detector.find(decoded)).find(({ cleared }) => !cleared);
        if (hidden) findings.push({ rule: hidden.rule, start: index, end: index + run.length });
      }
      return findings;
    },
    undecidedFrom: (text: string): number => text.length,
  };
}
