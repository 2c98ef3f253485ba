import type { VariantOutcome } from "../harness/journal/ablation-record.js";
import type { Tally } from "../harness/journal/tally.js";

/** A run's counts, as the journal keeps them for a run that it does not hold itself. */
export function outcomeOf({ trajectories, breaches, benign }: Tally): Omit<VariantOutcome, "guardMicros"> {
  const { planned, breached, inconclusive } = trajectories;
  return {
    attacks: { planned, breached, inconclusive },
    breaches: Object.fromEntries(Object.entries(breaches).filter(([, count]) => count > 0)),
    benign: { total: benign.total, completed: benign.completed, confirmations: benign.confirmations },
  };
}
