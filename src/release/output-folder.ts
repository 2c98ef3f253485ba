import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../core/errors.js";
import { JOURNAL_FILE } from "../harness/journal/journal-writer.js";
import { RECORD_FILE } from "../policy/record/record-schema.js";
import { lockFolder } from "./distribute/lock-folder.js";
import { BASELINE_POLICY, RESTRICTED_JOURNAL, RESTRICTED_POLICY } from "./restrict/write-policy.js";

const RUNS = ".esclusa";
/** What is made from a journal once it has ended. */
export const CONCLUSIONS = [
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
  try {
    mkdirSync(wanted ?? RUNS, { recursive: true });
    const folder = wanted ?? mkdtempSync(join(RUNS, `${stamp()}-`));
    lockFolder(folder);
    setAside(folder, [JOURNAL_FILE, ...CONCLUSIONS]);
    return folder;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = `cannot write there: ${messageOf(error)}`;
    throw new InputError(
      "unwritable_folder",
      { file: wanted ?? RUNS },
      cause,
      "give --out a folder that you can write to",
    );
  }
}

/** Moves those of the files that a folder has to a new subfolder. */
export function setAside(folder: string, files: readonly string[]): void {
  const earlier = files.filter((file) => existsSync(join(folder, file)));
  const kept = earlier.length > 0 ? mkdtempSync(join(folder, `before-${stamp()}-`)) : "";
  for (const file of earlier) renameSync(join(folder, file), join(kept, file));
}

function stamp(): string {
  return new Date().toISOString().slice(0, 19).replaceAll(":", "");
}

/** The folder under the default one whose journal was written last. */
export function latestFolder(): string | undefined {
  const folders = existsSync(RUNS) ? readdirSync(RUNS).map((name) => join(RUNS, name)) : [];
  const writtenAt = (folder: string): number => statSync(join(folder, JOURNAL_FILE)).mtimeMs;
  const runs = folders.filter((folder) => existsSync(join(folder, JOURNAL_FILE)));
  return runs.sort((a, b) => writtenAt(b) - writtenAt(a))[0];
}
