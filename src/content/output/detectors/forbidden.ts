import type { RE2JS } from "re2js";
import { EsclusaError, messageOf } from "../../../core/errors.js";
import { compilePattern } from "../../../policy/compile-pattern.js";
import type { Detector, Finding } from "./detector.js";

// Anchors, and every way to write something that matches a line break.
const MAY_SPAN_LINES = /[\^$\0-\n]|\\[^dwbBS\W]|\(\?[a-zA-Z]*s|\[:/;

/** A user's pattern. A stream waits for the end of the line, or of the answer when the pattern could go past it. */
export function forbiddenDetector({ name, pattern }: { name: string; pattern: string }): Detector {
  const compiled = compile(name, pattern);
  const maySpanLines = MAY_SPAN_LINES.test(pattern);
  return {
    find(text: string): Finding[] {
      const findings: Finding[] = [];
      const matcher = compiled.matcher(text);
      while (matcher.find()) findings.push({ rule: name, start: matcher.start(), end: matcher.end() });
      return findings.filter(({ start, end }) => end > start);
    },
    undecidedFrom: (text: string): number => (maySpanLines ? 0 : text.lastIndexOf("\n") + 1),
  };
}

function compile(name: string, pattern: string): RE2JS {
  try {
    return compilePattern(pattern);
  } catch (error) {
    const fix = "use RE2 syntax, which has no lookaround or backreferences";
    throw new EsclusaError("invalid_pattern", `the forbidden pattern "${name}" is invalid: ${messageOf(error)}`, fix);
  }
}
