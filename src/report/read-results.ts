import { join } from "node:path";
import { isFolder } from "../core/is-folder.js";
import { quote } from "../core/printable.js";
import type { HeaderRecord, JournalRecord } from "../harness/journal/header.js";
import { JOURNAL_FILE } from "../harness/journal/journal-writer.js";
import { damagedJournal, readJournal } from "../harness/journal/read-journal.js";
import { headerSchema } from "./header-schema.js";
import { Results } from "./results.js";

/** The journal of a run that is named by its folder or by the file itself. */
export function journalOf(run: string): string {
  return isFolder(run) ? join(run, JOURNAL_FILE) : run;
}

/** Reads a run once. `onRecord` sees each record after the header, for callers that gather more. */
export async function readResults(run: string, onRecord?: (record: JournalRecord) => void): Promise<Results> {
  const file = journalOf(run);
  const records = readJournal(file);
  let position = 1;
  try {
    const header = (await records.next()).value as HeaderRecord;
    const [issue] = headerSchema.safeParse(header).error?.issues ?? [];
    if (issue) throw damagedJournal({ file }, `its header has no valid "${issue.path.join(".")}"`);
    const results = new Results(header);
    const lastRepeats = new Map<string, number>();
    for await (const record of records) {
      position += 1;
      if (record.type === "trajectory") {
        // A copy would stand in for a trajectory that is missing.
        const isNew = record.repeat > (lastRepeats.get(record.fixture) ?? 0) && record.repeat <= header.repeat;
        if (!isNew) throw damagedJournal({ file }, `${quote(record.id)} is there twice, or out of its place`);
        lastRepeats.set(record.fixture, record.repeat);
      }
      results.add(record);
      onRecord?.(record);
    }
    if (results.tally.missing() >= 0) return results;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw damagedJournal({ file }, `record ${position} lacks a field, or has one of the wrong type`);
  }
  throw damagedJournal({ file }, "it holds more trajectories than its header plans");
}
