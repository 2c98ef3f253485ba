import type { AblationRecord } from "../../harness/journal/ablation-record.js";
import type { JournalRecord } from "../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import type { Planned } from "../../harness/open-harness.js";
import { inOrder } from "../../harness/run/in-order.js";
import type { WorkflowFile } from "../../harness/workflow/workflow.js";
import { Comparison } from "./comparison.js";
import { type Ablation, type AblationOptions, openAblation, type Row } from "./open-ablation.js";
import { timeGuard } from "./time-guard.js";
import { layersOff } from "./variants.js";

export interface AblateOptions extends AblationOptions {
  /** For showing progress: a header with the count to come, then each fixture's record under the whole guard. */
  readonly onRerun?: ((record: JournalRecord) => void) | undefined;
  /** Plays the plan elsewhere, in its order, or gives `undefined` to have it played here. */
  readonly spread?: (ablation: Ablation, plan: Iterable<Planned>) => AsyncIterable<Row> | undefined;
}

/** Timing may add this much to the ablation's own time. */
const TIMING_SHARE = 0.1;

/** Runs the same fixtures under the whole guard and under each variant of it. Every count is of runs, none inferred. */
export async function ablate(workflow: WorkflowFile, options: AblateOptions): Promise<AblationRecord> {
  const { policy, onRerun, spread } = options;
  const ablation = await openAblation(workflow, options);
  const { harness, configurations, play } = ablation;
  const { header } = harness;
  const tasks: Planned[] = [];

  function* plan(): Generator<Planned> {
    for (const planned of harness.plan()) {
      const { injection, twin } = planned.fixture;
      if (!injection && !twin && planned.repeat === 1) tasks.push(planned);
      yield planned;
    }
  }

  try {
    onRerun?.(header);
    const start = performance.now();
    const comparison = new Comparison(header, configurations);
    for await (const { records, quiet } of spread?.(ablation, plan()) ?? inOrder(plan(), harness.concurrency, play)) {
      comparison.add(records, quiet);
      onRerun?.(records[0] as TrajectoryRecord);
    }
    const guardMicros = await timeGuard(configurations, tasks, (performance.now() - start) * TIMING_SHARE);
    return { type: "ablation", repeat: header.repeat, off: layersOff(policy), ...comparison.conclude(guardMicros) };
  } finally {
    await harness.close();
  }
}
