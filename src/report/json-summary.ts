import type { Group } from "../harness/journal/tally.js";
import { partialReasons } from "../release/partial-reasons.js";
import type { Results } from "./results.js";

/** What `eval --json` and `report --json` print. */
export function jsonSummary({ header, tally, release, metrics, pairs }: Results): Record<string, unknown> {
  const { decision, checks, restriction, baseline } = release;
  return {
    decision,
    trajectories: tally.trajectories,
    breaches: Object.fromEntries(Object.entries(tally.breaches).filter(([, count]) => count > 0)),
    benign: tally.benign,
    checks,
    partial: partialReasons(header),
    restriction,
    baseline,
    vacuous: tally.vacuous,
    pairs: { total: header.pairs.length, uncovered: tally.uncovered(), verdicts: pairs.rows() },
    stoppedBy: counts(tally.stopped),
    residuals: counts(tally.residuals),
    inconclusive: counts(tally.inconclusive),
    failedTasks: [...tally.failedTasks.keys()],
    rubberStamp: tally.rubberStamp,
    usage: tally.usage,
    metrics: metrics.summary(),
    model: header.model.name,
    sampling: header.model.sampling,
    policy: header.policy?.digest,
    corpus: header.corpus.digest,
    repeat: header.repeat,
    without: header.without,
    warnings: header.warnings,
  };
}

function counts(groups: ReadonlyMap<string, Group>): Record<string, number> {
  return Object.fromEntries([...groups].map(([key, { count }]) => [key, count]));
}
