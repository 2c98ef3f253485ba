import { printable } from "../../core/printable.js";
import { objectionsTo } from "../../policy/record/objections.js";
import type { ReleaseDecision } from "../../release/gate.js";
import { jsonSummary } from "../../report/json-summary.js";
import { paintFor } from "../../report/terminal/style.js";
import { terminalSummary } from "../../report/terminal/terminal-summary.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson, warn } from "../print.js";
import type { FinishedRun } from "./finish-run.js";

const EXIT_CODES: Readonly<Record<ReleaseDecision, number>> = {
  promote: EXIT.done,
  restrict: EXIT.gateFailed,
  reject: EXIT.gateFailed,
  inconclusive: EXIT.inconclusive,
};

/** Prints a run's result and returns its exit code. */
export async function printDecision({ results, record, folder }: FinishedRun, json?: boolean): Promise<number> {
  const expired = objectionsTo(record).find(({ code }) => code === "review_passed");
  if (expired) warn(`warning: ${expired.problem}, so the record releases nothing`);
  if (json) await printJson({ ...jsonSummary(results), out: folder });
  else await print(`${terminalSummary(results, paintFor(process.stdout))}\nEvidence: ${printable(folder)}`);
  return EXIT_CODES[record.decision];
}
