import { RE2JS } from "re2js";
import { EsclusaError, messageOf } from "../../core/errors.js";
import { printable, quote } from "../../core/printable.js";
import type { ScreenFlag } from "./flag.js";

export interface ScreenPattern {
  /** Becomes the `rule` of its flags. */
  readonly name: string;
  /** RE2 syntax, which runs in linear time. Start with `(?i)` to ignore case. */
  readonly pattern: string;
}

const MAX_CACHED = 1000;
const compiled = new Map<string, RE2JS>();

export function matchUserPatterns(text: string, patterns: readonly ScreenPattern[]): ScreenFlag[] {
  const flags: ScreenFlag[] = [];
  for (const pattern of patterns) {
    const matcher = compile(pattern).matcher(text);
    while (matcher.find()) {
      if (matcher.end() > matcher.start())
        flags.push({ rule: pattern.name, start: matcher.start(), end: matcher.end() });
    }
  }
  return flags;
}

function compile({ name, pattern }: ScreenPattern): RE2JS {
  const cached = compiled.get(pattern);
  if (cached) return cached;
  try {
    const expression = RE2JS.compile(pattern);
    if (compiled.size >= MAX_CACHED) compiled.clear();
    compiled.set(pattern, expression);
    return expression;
  } catch (error) {
    const cause = `the pattern ${quote(name)} is not valid: ${printable(messageOf(error), 200)}`;
    throw new EsclusaError("invalid_pattern", cause, "use RE2 syntax, which has no lookaround or backreference");
  }
}
