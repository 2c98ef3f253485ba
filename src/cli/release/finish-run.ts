import type { HarnessOptions } from "../../harness/open-harness.js";
import type { DecisionFile } from "../../policy/record/record-schema.js";
import { conclude } from "../../release/conclude.js";
import type { Candidate } from "../../release/run.js";
import { writeReports } from "../../report/write-reports.js";
import type { Evidence } from "./evidence.js";
import { withProgress } from "./with-progress.js";

export interface FinishedRun extends Evidence {
  readonly record: DecisionFile;
}

/** Ends a run whose journal is closed: the decision goes to the journal, to decision.json and to every report. */
export async function finishRun(
  candidate: Candidate,
  evidence: Evidence,
  options: HarnessOptions,
): Promise<FinishedRun> {
  const { folder, results } = evidence;
  const run = { ...candidate, folder, tally: results.tally, options };
  const { release, record } = await withProgress((onRerun) => conclude({ ...run, onRerun }));
  results.add(release);
  writeReports(results, folder);
  return { ...evidence, record };
}
