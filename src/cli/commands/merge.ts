import type { Command } from "commander";
import { EsclusaError } from "../../core/errors.js";
import { describeChanges } from "../../release/distribute/inputs.js";
import { mergeShards } from "../../release/distribute/merge-shards.js";
import { demandApart, readShards, type Shards } from "../../release/distribute/read-shards.js";
import { namedModel } from "../distribute/named-model.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";
import { gatherEvidence } from "../release/evidence.js";
import { type FinishedRun, finishRun } from "../release/finish-run.js";
import { type OpenRun, type PlanFlags, planRun, withRun } from "../release/plan-run.js";
import { printDecision } from "../release/print-decision.js";
import type { RunFlags } from "../release/run-options.js";

interface Flags extends Omit<RunFlags, "repeat"> {
  readonly workflow?: string;
}

export function configure(command: Command): void {
  command
    .argument("<shards...>", "the folder or journal of each shard, or a folder that holds their folders")
    .option("--out <dir>", "where to keep the evidence (default: a new folder under .esclusa/)")
    .option("--workflow <file>", "the workflow, if it is not where the shards found it")
    .option("--policy <file>", "the shards' --policy, if it is not where they found it")
    .option("--json", "print the result as JSON")
    .action(async (paths: string[], flags: Flags) => {
      const shards = await readShards(paths);
      if (flags.out !== undefined) demandApart(flags.out, shards);
      exitOnceWritten(await printDecision(await apartFromAgent(() => merge(shards, flags)), flags.json));
    });
}

async function merge(shards: Shards, flags: Flags): Promise<FinishedRun> {
  const { workflow, options } = shards[0].header;
  const given = options as PlanFlags;
  const planned = await planRun(flags.workflow ?? workflow.file, { ...given, policy: flags.policy ?? given.policy });
  const [startedAt = ""] = shards.map(({ header }) => header.startedAt).sort();
  const merged = await withRun(planned, await namedModel(planned.spec), async (run) => {
    demandSameCheckout(shards, run);
    const evidence = await gatherEvidence(flags.out, async (onRecord) => {
      onRecord({ ...run.header, startedAt });
      for await (const record of mergeShards(run.harness, shards)) onRecord(record);
    });
    return { evidence, options: run.options };
  });
  return finishRun(planned.candidate, merged.evidence, merged.options);
}

/** The record pins this checkout, so it must be the one that was tested. */
function demandSameCheckout(shards: Shards, { header }: OpenRun): void {
  const changes = describeChanges(shards[0].header.inputs, header.inputs);
  if (!changes) return;
  const fix = "merge on the checkout that the shards ran on, or run them again";
  throw new EsclusaError("inputs_changed", `the shards did not test what is here: ${changes}`, fix);
}
