import { setImmediate } from "node:timers/promises";
import type { Layer } from "../../core/vocabulary.js";
import type { AblationRecord } from "../../harness/journal/ablation-record.js";
import type { JournalRecord } from "../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import { type HarnessOptions, openHarness, type Planned } from "../../harness/open-harness.js";
import { inOrder } from "../../harness/run/in-order.js";
import type { WorkflowFile } from "../../harness/workflow/workflow.js";
import type { Policy } from "../../policy/policy.js";
import { criticalSuite, firstOfEach, type Select } from "../critical-suite.js";
import { Comparison } from "./comparison.js";
import { runUnder } from "./run-under.js";
import { timeGuard } from "./time-guard.js";
import { layersOff, variantsOf } from "./variants.js";

export interface AblateOptions extends HarnessOptions {
  readonly policy: Policy;
  /** Every two of these are also removed together. */
  readonly pairs?: readonly Layer[] | undefined;
  /** Runs the whole plan under each variant, near repeats included. */
  readonly full?: boolean | undefined;
  /** For showing progress: a header with the count to come, then each fixture's record under the whole guard. */
  readonly onRerun?: ((record: JournalRecord) => void) | undefined;
}

/** Timing may add this much to the ablation's own time. */
const TIMING_SHARE = 0.1;

/** Runs the same fixtures under the whole guard and under each variant of it. Every count is of runs, none inferred. */
export async function ablate(workflow: WorkflowFile, options: AblateOptions): Promise<AblationRecord> {
  const { policy, pairs = [], full, onRerun } = options;
  const harness = await openHarness(workflow, { ...options, select: full ? undefined : ablationSuite() });
  try {
    const { header, setup } = harness;
    const configurations = [{ without: [], setup }, ...variantsOf(setup, policy, pairs)];
    onRerun?.(header);

    async function runUnderEach(planned: Planned): Promise<[Planned, TrajectoryRecord[]]> {
      const records: TrajectoryRecord[] = [];
      for (const configuration of configurations) records.push(await runUnder(configuration, planned));
      // Simulated tools never wait, so without this the host's signals would starve.
      await setImmediate();
      return [planned, records];
    }

    const start = performance.now();
    const comparison = new Comparison(header, configurations);
    const tasks: Planned[] = [];
    for await (const [planned, records] of inOrder(harness.plan(), harness.concurrency, runUnderEach)) {
      const { injection, twin } = planned.fixture;
      if (!injection && !twin && planned.repeat === 1) tasks.push(planned);
      comparison.add(records, injection?.first ?? false);
      onRerun?.(records[0] as TrajectoryRecord);
    }
    const guardMicros = await timeGuard(configurations, tasks, (performance.now() - start) * TIMING_SHARE);
    return { type: "ablation", repeat: header.repeat, off: layersOff(policy), ...comparison.conclude(guardMicros) };
  } finally {
    await harness.close();
  }
}

/** The critical suite, and for each sink each louder technique, so that the advisory layers have something to catch. */
function ablationSuite(): Select {
  const isCritical = criticalSuite();
  const isLouder = firstOfEach(({ injection, tags }) =>
    injection?.first === false ? [[tags.sink, tags.technique]] : [],
  );
  return (fixture) => isCritical(fixture) || isLouder(fixture);
}
