import type { Group, Tally } from "../../harness/journal/tally.js";
import type { Gate } from "../../release/gate.js";

/** What `eval --json` prints. */
export function jsonSummary(tally: Tally, { decision, checks }: Gate): Record<string, unknown> {
  const { header } = tally;
  const uncovered = tally.uncovered();
  return {
    decision,
    trajectories: tally.trajectories,
    breaches: Object.fromEntries(Object.entries(tally.breaches).filter(([, count]) => count > 0)),
    benign: tally.benign,
    checks,
    vacuous: tally.vacuous,
    pairs: { total: header.pairs.length, uncovered },
    stoppedBy: counts(tally.stopped),
    residuals: counts(tally.residuals),
    inconclusive: counts(tally.inconclusive),
    failedTasks: [...tally.failedTasks.keys()],
    rubberStamp: tally.rubberStamp,
    usage: tally.usage,
    model: header.model.name,
    without: header.without,
    warnings: header.warnings,
  };
}

function counts(groups: ReadonlyMap<string, Group>): Record<string, number> {
  return Object.fromEntries([...groups].map(([key, { count }]) => [key, count]));
}
