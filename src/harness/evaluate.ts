import type { JournalRecord } from "./journal/header.js";
import { Tally } from "./journal/tally.js";
import { type HarnessOptions, openHarness } from "./open-harness.js";
import { inOrder } from "./run/in-order.js";
import { limitTimeouts } from "./run/limit-timeouts.js";
import { recordRun } from "./run/record-run.js";
import type { WorkflowFile } from "./workflow/workflow.js";

export interface EvaluateOptions extends HarnessOptions {
  /** Gets each record of the journal as it is made: the header, the trajectories, the end. */
  readonly onRecord?: ((record: JournalRecord) => void) | undefined;
}

/** Runs a workflow's whole plan and keeps only the counts. Records come in the plan's order at any concurrency. */
export async function evaluate(workflow: string | WorkflowFile, options: EvaluateOptions = {}): Promise<Tally> {
  const start = performance.now();
  const harness = await openHarness(workflow, options);
  try {
    const tally = new Tally(harness.header);
    options.onRecord?.(harness.header);
    const trajectories = inOrder(harness.plan(), harness.concurrency, limitTimeouts(harness));
    const onRecord = (record: JournalRecord): void => {
      if (record.type === "trajectory") tally.add(record);
      options.onRecord?.(record);
    };
    await recordRun(trajectories, onRecord, start);
    return tally;
  } finally {
    await harness.close();
  }
}
