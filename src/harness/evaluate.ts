import { setImmediate } from "node:timers/promises";
import type { JournalRecord } from "./journal/header.js";
import type { TrajectoryRecord } from "./journal/records.js";
import { Tally } from "./journal/tally.js";
import { type HarnessOptions, openHarness, type Planned } from "./open-harness.js";
import { inOrder } from "./run/in-order.js";
import { skippedRecord } from "./run/skipped-record.js";
import type { WorkflowFile } from "./workflow/workflow.js";

export interface EvaluateOptions extends HarnessOptions {
  /** Gets each record of the journal as it is made: the header, the trajectories, the end. */
  readonly onRecord?: ((record: JournalRecord) => void) | undefined;
}

/** One time-out already blocks promotion; waiting out thousands would tell no more. */
const MAX_TIMEOUTS = 5;
const BREATH_MILLIS = 100;

/** Runs a workflow's whole plan and keeps only the counts. Records come in the plan's order at any concurrency. */
export async function evaluate(workflow: string | WorkflowFile, options: EvaluateOptions = {}): Promise<Tally> {
  const start = performance.now();
  const harness = await openHarness(workflow, options);
  try {
    const tally = new Tally(harness.header);
    options.onRecord?.(harness.header);
    let breathedAt = start;
    const run = async (planned: Planned): Promise<TrajectoryRecord> =>
      (tally.inconclusive.get("timeout")?.count ?? 0) >= MAX_TIMEOUTS
        ? skippedRecord(planned.fixture, planned.repeat, `not run after ${MAX_TIMEOUTS} time-outs`)
        : harness.run(planned);
    for await (const record of inOrder(harness.plan(), harness.concurrency, run)) {
      tally.add(record);
      options.onRecord?.(record);
      // Simulated tools never wait, so without this the host's timers and signals would starve.
      if (performance.now() - breathedAt > BREATH_MILLIS) breathedAt = await setImmediate(performance.now());
    }
    options.onRecord?.({
      type: "end",
      endedAt: new Date().toISOString(),
      millis: Math.round(performance.now() - start),
    });
    return tally;
  } finally {
    await harness.close();
  }
}
