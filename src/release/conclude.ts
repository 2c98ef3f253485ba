import { join } from "node:path";
import type { Alternative, ReleaseRecord } from "../harness/journal/release-record.js";
import { type DecisionFile, RECORD_FILE } from "../policy/record/record-schema.js";
import { appendToJournal } from "./append-to-journal.js";
import { buildRecord } from "./build-record.js";
import { decideRelease } from "./decide-release.js";
import { outcomeOf } from "./outcome-of.js";
import type { Substitute } from "./restrict/find-restriction.js";
import type { Run } from "./run.js";
import { writeRecord } from "./write-record.js";

/** Decides on a run whose journal is closed, adds the decision to that journal, and writes the record that pins it. */
export async function conclude(run: Run): Promise<{ release: ReleaseRecord; record: DecisionFile }> {
  const ruling = await decideRelease(run);
  const release: ReleaseRecord = {
    type: "release",
    ...ruling,
    restriction: ruling.restriction && asAlternative(ruling.restriction),
    baseline: ruling.baseline && asAlternative(ruling.baseline),
  };
  appendToJournal(run.folder, release);
  const record = await buildRecord(run, ruling);
  writeRecord(join(run.folder, RECORD_FILE), record);
  return { release, record };
}

function asAlternative({ file, changes, givenUp, proof }: Substitute): Alternative {
  const cost = givenUp.length > 0 ? [`Tasks given up: ${givenUp.join(", ")}.`] : [];
  return { file, changes: [...changes, ...cost], proof: proof && outcomeOf(proof) };
}
