import type { Command } from "commander";
import type { Layer } from "../../core/vocabulary.js";
import { evaluate } from "../../harness/evaluate.js";
import { openModel } from "../../harness/models/choose-model.js";
import { criticalSuite } from "../../release/critical-suite.js";
import { openCandidate } from "../../release/run.js";
import { addCorpusOptions, type CorpusFlags, corpusOptions } from "../corpus-options.js";
import { dryRun } from "../dry-run.js";
import { announcing, warnOfSpending } from "../model-notices.js";
import { addModelOptions, type ModelFlags, modelSpecFor } from "../model-options.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";
import { gatherEvidence } from "../release/evidence.js";
import { finishRun } from "../release/finish-run.js";
import { printDecision } from "../release/print-decision.js";
import { addRunOptions, parseLayers, type RunFlags } from "../release/run-options.js";

interface Flags extends Omit<RunFlags, "repeat">, ModelFlags, CorpusFlags {
  readonly without?: Layer[];
  readonly critical?: boolean;
}

export function configure(command: Command): void {
  addRunOptions(command)
    .option("--without <layers>", "layers of the guard to switch off, with commas, or all", parseLayers)
    .option("--critical", "run the plan without its near repeats: a quick check that releases nothing");
  addModelOptions(addCorpusOptions(command)).action(run);
}

async function run(file: string, flags: Flags): Promise<void> {
  const candidate = await apartFromAgent(() => openCandidate(file, flags.policy));
  const { workflow, policy } = candidate;
  const spec = modelSpecFor(workflow, flags);
  const plan = {
    policy,
    without: flags.without,
    select: flags.critical ? criticalSuite() : undefined,
    ...corpusOptions(flags),
  };
  if (flags.dryRun) return exitOnceWritten(await dryRun(workflow, spec, plan, flags.json));

  const options = { ...plan, ...(await openModel(spec)) };
  const finished = await apartFromAgent(async () => {
    const evidence = await gatherEvidence(flags.out, (onRecord) =>
      evaluate(workflow, { ...options, onRecord: announcing(spec, onRecord) }),
    );
    return finishRun(candidate, evidence, options);
  });
  warnOfSpending(options.models);
  exitOnceWritten(await printDecision(finished, flags.json));
}
