import { writeReports } from "../../report/write-reports.js";
import { printShard } from "../distribute/print-shard.js";
import { produceRun } from "../distribute/produce-run.js";
import type { SplitFlags } from "../distribute/split-options.js";
import { dryRun } from "../dry-run.js";
import { warnOfSpending } from "../model-notices.js";
import { apartFromAgent } from "./apart-from-agent.js";
import { finishRun } from "./finish-run.js";
import { type PlanFlags, planRun } from "./plan-run.js";
import { printDecision } from "./print-decision.js";
import type { RunFlags } from "./run-options.js";

export interface EvalFlags extends Pick<RunFlags, "out" | "json">, PlanFlags, SplitFlags {}

/** Returns the exit code. */
export async function runEval(
  file: string,
  { out, json, resume, shard, queue, wait, ...flags }: EvalFlags,
): Promise<number> {
  const planned = await apartFromAgent(() => planRun(file, flags));
  const { candidate, spec } = planned;
  if (flags.dryRun) return dryRun(candidate.workflow, spec, planned.options, json);

  const split = { resume, shard, queue, wait };
  const { evidence, options, record } = await apartFromAgent(() => produceRun(planned, out, split));
  if (options.models) warnOfSpending(options.models);
  if (shard) return printShard(shard, evidence, json);
  if (!record) return printDecision(await apartFromAgent(() => finishRun(candidate, evidence, options)), json);
  // The run that was resumed had decided, but may have been killed while it wrote its reports.
  writeReports(evidence.results, evidence.folder);
  return printDecision({ ...evidence, record }, json);
}
