import type { ReleaseDecision } from "../../release/gate.js";
import { jsonSummary } from "../../report/terminal/json-summary.js";
import { paintFor } from "../../report/terminal/style.js";
import { summary } from "../../report/terminal/summary.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson } from "../print.js";
import { describeRelease } from "./describe-release.js";
import type { FinishedRun } from "./finish-run.js";

const EXIT_CODES: Readonly<Record<ReleaseDecision, number>> = {
  promote: EXIT.done,
  restrict: EXIT.gateFailed,
  reject: EXIT.gateFailed,
  inconclusive: EXIT.inconclusive,
};

/** Prints a run's result and returns its exit code. */
export async function printDecision(finished: FinishedRun, json?: boolean): Promise<number> {
  const { results, record, folder } = finished;
  const { tally, release } = results;
  const decided = release as Parameters<typeof summary>[1];
  const { restriction, baseline } = release;
  const paint = paintFor(process.stdout);
  if (json)
    await printJson({ ...jsonSummary(tally, decided), restriction, baseline, partial: record.partial, out: folder });
  else await print(`${summary(tally, decided, paint)}\n${describeRelease(finished, paint)}`);
  return EXIT_CODES[release.decision];
}
