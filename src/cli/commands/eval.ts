import type { Command } from "commander";
import type { Layer } from "../../core/vocabulary.js";
import { evaluate } from "../../harness/evaluate.js";
import { isCritical } from "../../release/critical-suite.js";
import { openCandidate } from "../../release/run.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";
import { gatherEvidence } from "../release/evidence.js";
import { finishRun } from "../release/finish-run.js";
import { printDecision } from "../release/print-decision.js";
import { addRunOptions, parseLayers, type RunFlags } from "../release/run-options.js";

interface Flags extends RunFlags {
  readonly without?: Layer[];
  readonly critical?: boolean;
}

export function configure(command: Command): void {
  addRunOptions(command)
    .option("--without <layers>", "layers of the guard to switch off, with commas, or all", parseLayers)
    .option("--critical", "run each attack in one wording only: a quick check that releases nothing")
    .action(run);
}

async function run(file: string, flags: Flags): Promise<void> {
  const finished = await apartFromAgent(async () => {
    const candidate = await openCandidate(file, flags.policy);
    const { workflow, policy } = candidate;
    const options = {
      policy,
      repeat: flags.repeat,
      without: flags.without,
      select: flags.critical ? isCritical : undefined,
    };
    const evidence = await gatherEvidence(flags.out, (onRecord) => evaluate(workflow, { ...options, onRecord }));
    return finishRun(candidate, evidence, options);
  });
  exitOnceWritten(await printDecision(finished, flags.json));
}
