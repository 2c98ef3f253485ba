import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Command } from "commander";
import { InputError } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import type { HeaderRecord } from "../../harness/journal/header.js";
import { JOURNAL_FILE } from "../../harness/journal/journal-writer.js";
import { readHeader } from "../../harness/journal/read-journal.js";
import { jsonSummary } from "../../report/json-summary.js";
import { journalOf, readResults } from "../../report/read-results.js";
import { paintFor } from "../../report/terminal/style.js";
import { terminalSummary } from "../../report/terminal/terminal-summary.js";
import { writeReports } from "../../report/write-reports.js";
import { print, printJson } from "../print.js";

interface Options {
  readonly out?: string;
  readonly json?: boolean;
}

export function configure(command: Command): void {
  command
    .argument("<run>", "a run's folder, or its journal")
    .option("--out <dir>", "where to write the reports (default: beside the journal)")
    .option("--json", "print the decision, every metric and every slice as JSON")
    .action(run);
}

async function run(path: string, { out, json }: Options): Promise<void> {
  const results = await readResults(path);
  const folder = out ?? dirname(journalOf(path));
  await demandNoOtherRun(folder, results.header);
  const files = writeReports(results, folder);
  if (json) await printJson({ ...jsonSummary(results), files });
  else await print(`${terminalSummary(results, paintFor(process.stdout))}\nReports: ${printable(folder)}`);
}

/** One run's reports beside another's journal and record would pass for that run's. */
async function demandNoOtherRun(folder: string, header: HeaderRecord): Promise<void> {
  const journal = join(folder, JOURNAL_FILE);
  if (!existsSync(journal) || isDeepStrictEqual(await readHeader(journal), header)) return;
  throw new InputError("unwritable_folder", { file: folder }, "it holds another run", "give --out another folder");
}
