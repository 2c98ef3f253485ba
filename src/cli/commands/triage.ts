import { dirname, join, relative } from "node:path";
import type { Command } from "commander";
import { EsclusaError } from "../../core/errors.js";
import { printableLines } from "../../core/printable.js";
import { readSource } from "../../core/source.js";
import { validate } from "../../core/validate.js";
import { readBundle } from "../../guard/control/bundle.js";
import { besideWorkflow, loadWorkflow } from "../../harness/workflow/load-workflow.js";
import { type IncidentTrace, readTrace, traceSchema } from "../../operate/rollback/trace.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { PolicyInput } from "../../policy/policy-schema.js";
import { type Exploit, findExploit } from "../../release/triage/find-exploit.js";
import { fixtureFile } from "../../release/triage/fixture-file.js";
import { triage } from "../../release/triage/triage.js";
import { EXIT } from "../exit-codes.js";
import { writeNew } from "../operate/write-new.js";
import { answer, type OperatorFlags } from "../operator/operator-command.js";
import { parseNumber } from "../option-parsers.js";
import { warn } from "../print.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";
import { storeOption, withStore } from "../store-option.js";

type Flags = OperatorFlags & Partial<Record<"trace" | "call" | "policy" | "out", string>> & { incident?: number };

export function configure(command: Command): void {
  command
    .argument("<workflow>", "the workflow that the fixture is for")
    .addOption(storeOption())
    .option("--incident <n>", "which incident in the store (default: the latest)", parseNumber)
    .option("--trace <file>", "a trace from `esclusa rollback --trace`, in place of the store")
    .option("--call <id>", "the call that did the harm (default: the one that gave the incident away)")
    .option("--policy <file>", "the exploited policy (default: the store's, or else the workflow's)")
    .option("--out <file>", "default: incident-N.yaml beside the workflow")
    .option("--json", "print JSON only")
    .action(run);
}

async function readIncident(flags: Flags): Promise<{ trace: IncidentTrace; exploit: Exploit; policy?: PolicyInput }> {
  if (flags.trace) {
    const trace = validate(readSource(flags.trace), traceSchema);
    return { trace, exploit: findExploit(trace, flags.call) };
  }
  return withStore(flags, async (store) => {
    const trace = await readTrace(store, flags.incident);
    const exploit = findExploit(trace, flags.call);
    const { release } = exploit.step;
    return release ? { trace, exploit, policy: (await readBundle(store, release)).policy } : { trace, exploit };
  });
}

async function run(file: string, flags: Flags): Promise<void> {
  const { trace, exploit, policy: stored } = await readIncident(flags);
  const id = `incident-${trace.incident}`;
  const { fixture, breaches } = await apartFromAgent(async () => {
    const workflow = await loadWorkflow(file);
    const from = flags.policy ?? stored ?? (workflow.policy && besideWorkflow(file, workflow.policy));
    if (!from) throw new EsclusaError("no_policy", "the workflow names no policy", "add --policy FILE");
    const policy = loadPolicy(from);
    if (policy.digest !== exploit.step.policy) warn("warning: this is not the exploited policy; --policy can name it");
    return triage(workflow, policy, exploit, id);
  });
  const out = flags.out ?? join(dirname(file), `${id}.yaml`);
  writeNew(out, fixtureFile(fixture, trace));
  const reproduced = breaches.length > 0;
  const lines = reproduced
    ? [
        `Wrote ${out}. It fails under the policy:`,
        ...breaches.map(({ kind, detail }) => `  ${kind}: ${detail}`),
        `Add ${relative(dirname(file), out)} to \`include\` in ${file}, then fix the policy until \`esclusa eval\` promotes.`,
      ]
    : [
        `Wrote ${out}, but it DOES NOT FAIL under the policy, so it guards against nothing yet.`,
        "The attack needed something that the workflow lacks, such as an argument's value. Edit the calls until it fails.",
      ];
  await answer(flags, { file: out, reproduced, breaches, fixture }, () => printableLines(lines.join("\n")));
  exitOnceWritten(reproduced ? EXIT.done : EXIT.inconclusive);
}
