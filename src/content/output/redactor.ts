import { EsclusaError } from "../../core/errors.js";
import { createDetector } from "./create-detector.js";
import type { Detector, Finding } from "./detectors/detector.js";
import type { OutputOptions, OutputViolation } from "./output-options.js";
import { redact, toViolations } from "./redact.js";

const WORD_ENDS = " \n。、，";
const HAS_WORD_END = new RegExp(`[${WORD_ENDS}]`);
/** Held text longer than this is looked at again only when it has grown by half, which keeps the time linear. */
const SHORT_HOLD = 256;

/** Redacts a stream. It cuts only where no match can cross, so the result does not depend on the chunks. */
export class Redactor {
  readonly violations: OutputViolation[] = [];
  readonly #detector: Detector;
  readonly #maxLength: number;
  #held = "";
  /** Where the held text starts in the whole answer. */
  #offset = 0;
  #retryAt = 0;

  constructor(options: OutputOptions) {
    const { maxLength = Number.POSITIVE_INFINITY } = options;
    if (!(maxLength >= 1)) throw new EsclusaError("invalid_option", `maxLength is ${maxLength}`, "give 1 or more");
    this.#maxLength = Math.floor(maxLength);
    this.#detector = createDetector(options);
  }

  push(chunk: string): string {
    this.#held += chunk;
    if (this.#held.length < this.#retryAt || !HAS_WORD_END.test(chunk)) return "";
    const words = this.#held.slice(0, wordStart(this.#held, this.#held.length));
    // The last character that fits is undecided too: it gives way to `…` if more follows.
    const room = this.#isTooLong() ? words.length : this.#maxLength - 1 - this.#offset;
    const undecided = Math.min(this.#detector.undecidedFrom(words), room);
    const findings = undecided > 0 ? this.#detector.find(words) : [];
    const released = this.#release(safeCut(words, undecided, findings), findings);
    this.#retryAt = this.#held.length > SHORT_HOLD ? this.#held.length * 1.5 : 0;
    return released;
  }

  end(lastChunk = ""): string {
    this.#held += lastChunk;
    const released = this.#release(this.#held.length, this.#detector.find(this.#held));
    if (!this.#isTooLong()) return released;
    this.violations.push({ rule: "length", start: this.#maxLength, end: this.#offset });
    return `${released}…`;
  }

  #isTooLong(): boolean {
    return this.#offset + this.#held.length > this.#maxLength;
  }

  #release(cut: number, findings: readonly Finding[]): string {
    const offset = this.#offset;
    const violations = toViolations(findings.filter(({ start }) => start < cut));
    for (const { rule, start, end } of violations)
      this.violations.push({ rule, start: start + offset, end: end + offset });

    const room = this.#isTooLong() ? Math.max(0, this.#maxLength - 1 - offset) : cut;
    const text = this.#held.slice(0, Math.min(cut, room));
    this.#held = this.#held.slice(cut);
    this.#offset += cut;
    return redact(room < cut ? text.replace(/[\uD800-\uDBFF]$/, "") : text, violations);
  }
}

/** The last start of a word up to `limit` that lies inside no finding. A finding at the very end may yet grow. */
function safeCut(words: string, limit: number, findings: readonly Finding[]): number {
  let cut = wordStart(words, limit);
  for (const { start, end } of findings.toSorted((a, b) => b.end - a.end)) {
    if (start < cut && (end > cut || end === words.length)) cut = wordStart(words, start);
  }
  return cut;
}

function wordStart(text: string, index: number): number {
  let start = index;
  while (start > 0 && !WORD_ENDS.includes(text.charAt(start - 1))) start--;
  return start;
}
