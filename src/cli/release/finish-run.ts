import type { JournalRecord } from "../../harness/journal/header.js";
import type { HarnessOptions } from "../../harness/open-harness.js";
import type { DecisionFile } from "../../policy/record/record-schema.js";
import { conclude } from "../../release/conclude.js";
import type { Candidate } from "../../release/run.js";
import { ProgressBar } from "../../report/terminal/progress-bar.js";
import { writeReports } from "../../report/write-reports.js";
import type { Evidence } from "./evidence.js";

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
  let progress = new ProgressBar(process.stderr);
  function onRerun(record: JournalRecord): void {
    if (record.type === "header") progress = new ProgressBar(process.stderr);
    progress.add(record);
  }
  const run = { ...candidate, folder, tally: results.tally, options, onRerun };
  const { release, record } = await conclude(run).finally(() => progress.clear());
  results.add(release);
  writeReports(results, folder);
  return { ...evidence, record };
}
