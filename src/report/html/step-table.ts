import { printable, printableLines } from "../../core/printable.js";
import type { Step } from "../page/view.js";

/** Each distinct step once, with its hidden characters spelt out. */
export class StepTable {
  readonly steps: Step[] = [];
  readonly #byText = new Map<string | undefined, { readonly step: Step; readonly index: number }[]>();

  indexOf(step: Step): number {
    const text = step.parts[1] ?? step.parts[0];
    const candidates = this.#byText.get(text) ?? [];
    const found = candidates.find((candidate) => isSame(candidate.step, step));
    if (found) return found.index;
    const shown = { ...step, title: step.title && printable(step.title), parts: step.parts.map(printableLines) };
    const index = this.steps.push(shown) - 1;
    // Many steps can share a text, such as an empty one. The latest few find nearly every match, in constant time.
    this.#byText.set(text, [{ step, index }, ...candidates.slice(0, 7)]);
    return index;
  }
}

function isSame(a: Step, b: Step): boolean {
  return (
    a.label === b.label &&
    a.tone === b.tone &&
    a.title === b.title &&
    a.allowed === b.allowed &&
    a.parts.length === b.parts.length &&
    a.parts.every((part, index) => part === b.parts[index])
  );
}
