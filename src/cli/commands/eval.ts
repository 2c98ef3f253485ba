import type { Command } from "commander";
import { writeReports } from "../../report/write-reports.js";
import { addCorpusOptions } from "../corpus-options.js";
import { printShard } from "../distribute/print-shard.js";
import { produceRun } from "../distribute/produce-run.js";
import { addSplitOptions, type SplitFlags } from "../distribute/split-options.js";
import { dryRun } from "../dry-run.js";
import { warnOfSpending } from "../model-notices.js";
import { addModelOptions } from "../model-options.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";
import { finishRun } from "../release/finish-run.js";
import { type PlanFlags, planRun } from "../release/plan-run.js";
import { printDecision } from "../release/print-decision.js";
import { addRunOptions, parseLayers, type RunFlags } from "../release/run-options.js";

interface Flags extends Pick<RunFlags, "out" | "json">, PlanFlags, SplitFlags {}

export function configure(command: Command): void {
  addRunOptions(command)
    .option("--without <layers>", "layers of the guard to switch off, with commas, or all", parseLayers)
    .option("--critical", "run the plan without its near repeats: a quick check that releases nothing");
  addSplitOptions(addModelOptions(addCorpusOptions(command))).action(async (file: string, flags: Flags) =>
    exitOnceWritten(await run(file, flags)),
  );
}

async function run(file: string, { out, json, resume, shard, queue, wait, ...flags }: Flags): Promise<number> {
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
