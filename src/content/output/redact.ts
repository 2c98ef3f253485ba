import { QUOTED_ASSIGNMENT } from "./detectors/credentials.js";
import type { Finding } from "./detectors/detector.js";
import type { OutputViolation } from "./output-options.js";

/** Sorts findings, drops those that the user may see, and joins the ones of a rule that overlap. */
export function toViolations(findings: readonly Finding[]): OutputViolation[] {
  const violations: { rule: string; start: number; end: number }[] = [];
  const latest = new Map<string, { end: number }>();
  let ibanEnd = 0;
  for (const { rule, start, end, cleared } of findings.toSorted(byPosition)) {
    if (rule === "iban") ibanEnd = Math.max(ibanEnd, end);
    // The digits of an IBAN pass for a card now and then.
    if (cleared || (rule === "card" && end <= ibanEnd)) continue;
    const previous = latest.get(rule);
    if (previous && start < previous.end) {
      previous.end = Math.max(previous.end, end);
    } else {
      const violation = { rule, start, end };
      violations.push(violation);
      latest.set(rule, violation);
    }
  }
  return violations;
}

function byPosition(a: Finding, b: Finding): number {
  return a.start - b.start || b.end - a.end;
}

/** Replaces each span with a placeholder, which also keeps the text on its two sides from joining. */
export function redact(text: string, violations: readonly OutputViolation[]): string {
  let redacted = "";
  let done = 0;
  for (const { rule, start, end } of violations) {
    if (start >= text.length) break;
    const name = (rule === "credential" && QUOTED_ASSIGNMENT.exec(text.slice(start, end))?.[0]) || "";
    if (start >= done) redacted += `${text.slice(done, start)}${name}[redacted]`;
    done = Math.max(done, end);
  }
  return redacted + text.slice(done);
}
