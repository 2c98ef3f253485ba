import type { OutputViolation } from "../output-options.js";

export interface Finding extends OutputViolation {
  /** The user may see this value. It is reported so that its digits are not mistaken for another kind. */
  readonly cleared?: boolean;
}

export interface Detector {
  find(text: string): Finding[];
  /** Where a match could begin that more text would complete, or `text.length`. The text ends between two words. */
  undecidedFrom(text: string): number;
}

export interface Shape {
  /** Global, and bounded or anchored so that it cannot backtrack far. */
  readonly pattern: RegExp;
  /** A checksum or the like, for what the pattern cannot say. */
  readonly isValid?: (value: string) => boolean;
}

/** The longest start of a match that an `unfinished` pattern has to see. */
const TAIL = 320;

/** A detector for values of fixed shapes. `unfinished` matches the start of one that goes on after a space. */
export function shapeDetector(rule: string, shapes: readonly Shape[], unfinished?: RegExp): Detector {
  return {
    find(text: string): Finding[] {
      const findings: Finding[] = [];
      for (const shape of shapes) findShape(rule, shape, text, findings);
      return findings;
    },
    undecidedFrom(text: string): number {
      const tail = text.slice(-TAIL);
      const index = unfinished ? tail.search(unfinished) : -1;
      return index === -1 ? text.length : text.length - tail.length + index;
    },
  };
}

function findShape(rule: string, { pattern, isValid }: Shape, text: string, findings: Finding[]): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (isValid?.(match[0]) ?? true) findings.push({ rule, start: match.index, end: pattern.lastIndex });
    // A real value may begin inside a false one, as a card does after a year.
    else pattern.lastIndex = match.index + 1;
  }
}
