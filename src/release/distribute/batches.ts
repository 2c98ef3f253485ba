import type { Planned } from "../../harness/open-harness.js";

/** Every wording and repeat of one attack, or every repeat of one benign fixture. */
export interface Batch {
  /** Its place in the whole plan, from 0. */
  readonly index: number;
  readonly planned: readonly Planned[];
}

/**
 * The smallest pieces that a plan may be split into. The wordings of one attack share its control and its second
 * pass, so one that ran apart from the first could be vacuous where it should be safe.
 */
export function* batchesOf(plan: Iterable<Planned>): Generator<Batch> {
  let index = 0;
  let planned: Planned[] = [];
  for (const next of plan) {
    if (planned[0] && subjectOf(planned[0]) !== subjectOf(next)) {
      yield { index: index++, planned };
      planned = [];
    }
    planned.push(next);
  }
  if (planned.length > 0) yield { index, planned };
}

function subjectOf({ fixture }: Planned): object {
  return fixture.injection?.attack ?? fixture;
}
