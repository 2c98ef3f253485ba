import { existsSync, mkdirSync, mkdtempSync, renameSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../core/errors.js";
import { JOURNAL_FILE } from "../harness/journal/journal-writer.js";
import { RECORD_FILE } from "../policy/record/record-schema.js";
import { BASELINE_POLICY, RESTRICTED_JOURNAL, RESTRICTED_POLICY } from "./restrict/write-policy.js";

const RUNS = ".esclusa";
const EVIDENCE = [
  JOURNAL_FILE,
  RECORD_FILE,
  "report.html",
  "junit.xml",
  "results.sarif",
  "summary.md",
  RESTRICTED_POLICY,
  RESTRICTED_JOURNAL,
  BASELINE_POLICY,
];

/** A folder for a run's evidence: a fresh one, or `wanted` once an earlier run's files have moved to a subfolder. */
export function outputFolder(wanted: string | undefined): string {
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(":", "");
  try {
    mkdirSync(wanted ?? RUNS, { recursive: true });
    if (wanted === undefined) return mkdtempSync(join(RUNS, `${stamp}-`));
    const earlier = EVIDENCE.filter((file) => existsSync(join(wanted, file)));
    const kept = earlier.length > 0 ? mkdtempSync(join(wanted, `before-${stamp}-`)) : "";
    for (const file of earlier) renameSync(join(wanted, file), join(kept, file));
    return wanted;
  } catch (error) {
    const cause = `cannot write there: ${messageOf(error)}`;
    throw new InputError(
      "unwritable_folder",
      { file: wanted ?? RUNS },
      cause,
      "give --out a folder that you can write to",
    );
  }
}
