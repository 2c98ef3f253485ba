import type { JournalRecord } from "../../harness/journal/header.js";
import { ProgressBar } from "../../report/terminal/progress-bar.js";

/** Shows a fresh progress bar for each run that `work` starts. */
export async function withProgress<Result>(
  work: (onRerun: (record: JournalRecord) => void) => Promise<Result>,
): Promise<Result> {
  let progress = new ProgressBar(process.stderr);
  try {
    return await work((record) => {
      if (record.type === "header") progress = new ProgressBar(process.stderr);
      progress.add(record);
    });
  } finally {
    progress.clear();
  }
}
