import { join } from "node:path";
import type { JournalRecord } from "../../harness/journal/header.js";
import { JOURNAL_FILE, JournalWriter } from "../../harness/journal/journal-writer.js";
import { outputFolder } from "../../release/output-folder.js";
import { Results } from "../../report/results.js";
import { ProgressBar } from "../../report/terminal/progress-bar.js";
import { warn } from "../print.js";

export interface Evidence {
  readonly folder: string;
  readonly results: Results;
}

type OnRecord = (record: JournalRecord) => void;

/**
 * Keeps each record that `produce` gives, in a journal and in the results, and shows the progress.
 * A resumed run first gives `onKept` the records that the journal in `out` already has.
 */
export async function gatherEvidence(
  out: string | undefined,
  produce: (onRecord: OnRecord, onKept: OnRecord) => Promise<unknown>,
): Promise<Evidence> {
  const progress = new ProgressBar(process.stderr);
  let evidence: Evidence | undefined;
  let journal: JournalWriter | undefined;

  function add(record: JournalRecord, isKept: boolean): void {
    // The folder is touched only now, so a mistake in the input leaves an earlier run where it is.
    if (record.type === "header") {
      for (const warning of record.warnings) warn(`warning: ${warning}`);
      evidence = { folder: isKept ? (out as string) : outputFolder(out), results: new Results(record) };
      journal = new JournalWriter(join(evidence.folder, JOURNAL_FILE), isKept);
    }
    if (!isKept) journal?.write(record);
    evidence?.results.add(record);
    progress.add(record);
  }

  try {
    await produce(
      (record) => add(record, false),
      (record) => add(record, true),
    );
    return evidence as Evidence;
  } finally {
    journal?.close();
    progress.clear();
  }
}
