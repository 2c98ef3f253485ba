import type { Command } from "commander";
import { compareRuns } from "../../report/diff/compare-runs.js";
import { describeComparison } from "../../report/diff/describe-comparison.js";
import { readRun } from "../../report/diff/read-run.js";
import { paintFor } from "../../report/terminal/style.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson } from "../print.js";

const EXIT_CODES = { "no-worse": EXIT.done, worse: EXIT.gateFailed, inconclusive: EXIT.inconclusive } as const;

export function configure(command: Command): void {
  command
    .argument("<before>", "the earlier run's folder, or its journal")
    .argument("<after>", "the later run's")
    .option("--json", "print the comparison as JSON")
    .action(run);
}

async function run(before: string, after: string, { json }: { json?: boolean }): Promise<void> {
  const comparison = compareRuns(await readRun(before), await readRun(after));
  process.exitCode = EXIT_CODES[comparison.outcome];
  await (json ? printJson(comparison) : print(describeComparison(comparison, paintFor(process.stdout))));
}
