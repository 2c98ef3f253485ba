import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/errors.js";
import type { HeaderRecord, JournalRecord } from "../harness/journal/header.js";
import { JOURNAL_FILE } from "../harness/journal/journal-writer.js";
import { readJournal } from "../harness/journal/read-journal.js";
import { headerSchema } from "./header-schema.js";
import { Results } from "./results.js";

/** The journal of a run that is named by its folder or by the file itself. */
export function journalOf(run: string): string {
  return existsSync(run) && statSync(run).isDirectory() ? join(run, JOURNAL_FILE) : run;
}

/** Reads a run once. `onRecord` sees each record after the header, for callers that gather more. */
export async function readResults(run: string, onRecord?: (record: JournalRecord) => void): Promise<Results> {
  const file = journalOf(run);
  const records = readJournal(file);
  let position = 1;
  try {
    const header = (await records.next()).value as HeaderRecord;
    const [issue] = headerSchema.safeParse(header).error?.issues ?? [];
    if (issue) throw damaged(file, `its header has no valid "${issue.path.join(".")}"`);
    const results = new Results(header);
    for await (const record of records) {
      position += 1;
      results.add(record);
      onRecord?.(record);
    }
    if (results.tally.missing() >= 0) return results;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw damaged(file, `record ${position} lacks a field, or has one of the wrong type`);
  }
  throw damaged(file, "it holds more trajectories than its header plans");
}

function damaged(file: string, cause: string): InputError {
  return new InputError("damaged_journal", { file }, cause, "give the journal as `esclusa eval` wrote it, unedited");
}
