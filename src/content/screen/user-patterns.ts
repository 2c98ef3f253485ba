import type { RE2JS } from "re2js";
import { EsclusaError, messageOf } from "../../core/errors.js";
import { printable, quote } from "../../core/printable.js";
import { compilePattern } from "../../policy/compile-pattern.js";
import type { ScreenFlag } from "./flag.js";

export interface ScreenPattern {
  /** Becomes the `rule` of its flags. */
  readonly name: string;
  /** RE2 syntax, which never backtracks. Start with `(?i)` to ignore case. */
  readonly pattern: string;
}

/** One search is linear, but each may read to the end of the text, so their number needs a bound. */
const MAX_MATCHES = 100;

export function matchUserPatterns(text: string, patterns: readonly ScreenPattern[]): ScreenFlag[] {
  const flags: ScreenFlag[] = [];
  for (const pattern of patterns) {
    const matcher = compile(pattern).matcher(text);
    for (let count = 0; count < MAX_MATCHES && matcher.find(); ) {
      if (matcher.end() === matcher.start()) continue;
      flags.push({ rule: pattern.name, start: matcher.start(), end: matcher.end() });
      count++;
    }
  }
  return flags;
}

function compile({ name, pattern }: ScreenPattern): RE2JS {
  try {
    return compilePattern(pattern);
  } catch (error) {
    const cause = `the pattern ${quote(name)} is not valid: ${printable(messageOf(error), 200)}`;
    throw new EsclusaError("invalid_pattern", cause, "use RE2 syntax, which has no lookaround or backreference");
  }
}
