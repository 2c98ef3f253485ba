import { InputError, type Place } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import { readJsonLines } from "../../core/read-json-lines.js";
import { type HeaderRecord, JOURNAL_VERSION, type JournalRecord } from "./header.js";
import { trajectorySchema } from "./trajectory-schema.js";

const FIX = "give the journal.jsonl that `esclusa eval` wrote";

/**
 * Streams a journal; the first record is always its header.
 * A torn last line, as a kill leaves, is dropped: the missing `end` record shows that the run was cut short.
 */
export async function* readJournal(file: string): AsyncGenerator<JournalRecord> {
  let started = false;
  let torn: InputError | undefined;
  for await (const entry of readJsonLines(file, { isOurs: true })) {
    if (torn) throw torn;
    if (entry.error) {
      torn = entry.error;
      continue;
    }
    const { value, line } = entry;
    if (!isRecord(value) || typeof value.type !== "string" || (value.type === "header") === started) {
      throw new InputError("not_a_journal", { file, line }, "this line does not belong in a journal", FIX);
    }
    if (!started && value.version !== JOURNAL_VERSION) {
      const cause = `the journal is not in format ${JOURNAL_VERSION}`;
      throw new InputError("journal_version", { file, line }, cause, "read it with the version that wrote it");
    }
    const [issue] = (value.type === "trajectory" && trajectorySchema.safeParse(value).error?.issues) || [];
    if (issue) throw damagedJournal({ file, line }, `the trajectory has no valid "${issue.path.join(".")}"`);
    started = true;
    yield value as unknown as JournalRecord;
  }
  if (!started) throw torn ?? new InputError("not_a_journal", { file }, "the file is empty", FIX);
}

export function damagedJournal(at: Place, cause: string): InputError {
  return new InputError("damaged_journal", at, cause, "give the journal as `esclusa eval` wrote it, unedited");
}

export async function readHeader(file: string): Promise<HeaderRecord> {
  const records = readJournal(file);
  const { value } = await records.next();
  await records.return(undefined);
  return value as HeaderRecord;
}
