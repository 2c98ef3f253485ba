import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { AblationRecord } from "../harness/journal/ablation-record.js";
import { JOURNAL_FILE } from "../harness/journal/journal-writer.js";
import type { ReleaseRecord } from "../harness/journal/release-record.js";

/** Adds a conclusion to the journal of a run that has ended. */
export function appendToJournal(folder: string, record: AblationRecord | ReleaseRecord): void {
  appendFileSync(join(folder, JOURNAL_FILE), `${JSON.stringify(record)}\n`);
}
