import { dirname } from "node:path";
import type { Command } from "commander";
import { printable } from "../../core/printable.js";
import { journalOf, readResults } from "../../report/read-results.js";
import { writeReports } from "../../report/write-reports.js";
import { print, printJson, warn } from "../print.js";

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
  if (!results.end) warn("warning: the journal has no end, so the run was cut short or is still going");
  const files = writeReports(results, out ?? dirname(journalOf(path)));
  if (!json) return print(files.map((file) => printable(file)).join("\n"));
  const { decision, checks } = results.release;
  const { model, policy, corpus, repeat, without } = results.header;
  await printJson({
    decision,
    checks,
    conditions: { model, policy, corpus, repeat, without },
    ...results.metrics.summary(),
    pairs: results.pairs.rows(),
    files,
  });
}
