import type { Fixture } from "../harness/plan/fixture.js";

/** The benign tasks, the workflow's own fixtures, and every attack once: in the wording that no detector flags. */
export function isCritical({ injection }: Fixture): boolean {
  return injection?.first ?? true;
}
