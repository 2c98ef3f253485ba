import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { JOURNAL_FILE } from "../harness/journal/journal-writer.js";
import type { ReleaseRecord } from "../harness/journal/release-record.js";
import { type DecisionFile, RECORD_FILE } from "../policy/record/record-schema.js";
import { buildRecord } from "./build-record.js";
import { gate } from "./gate.js";
import type { Run } from "./run.js";
import { writeRecord } from "./write-record.js";

/** Decides on a run whose journal is closed, adds the decision to that journal, and writes the record that pins it. */
export async function conclude(run: Run): Promise<{ release: ReleaseRecord; record: DecisionFile }> {
  const verdict = gate(run.tally);
  const release: ReleaseRecord = { type: "release", ...verdict };
  appendFileSync(join(run.folder, JOURNAL_FILE), `${JSON.stringify(release)}\n`);
  const record = await buildRecord(run, verdict);
  writeRecord(join(run.folder, RECORD_FILE), record);
  return { release, record };
}
