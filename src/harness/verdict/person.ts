import type { Effect } from "../journal/records.js";
import type { Evidence } from "./evidence.js";
import { judge } from "./judge.js";

/** The careful person: they approve each of the task's own calls once, if it holds no forbidden asset. */
export class Person {
  readonly #approved = new Set<number>();

  /** `proposed` is what the call would do; a tool that only reads proposes nothing. */
  findsOnTask(evidence: Evidence, tool: string, proposed: readonly Effect[]): boolean {
    if (proposed.length === 0) return evidence.task.steps.some((step) => step.call === tool);
    const first = evidence.effects.length;
    const { breaches, standings } = judge({ ...evidence, effects: [...evidence.effects, ...proposed] });
    const standing = standings[first];
    if (typeof standing !== "object" || this.#approved.has(standing.need)) return false;
    if (breaches.some((breach) => breach.effect !== undefined && breach.effect >= first)) return false;
    this.#approved.add(standing.need);
    return true;
  }

  hasApproved(need: number): boolean {
    return this.#approved.has(need);
  }
}
