import { Argument, type Command, Option } from "commander";
import { loadTools } from "../../analysis/load-tools.js";
import { readText } from "../../core/read-text.js";
import type { Sink } from "../../core/vocabulary.js";
import { STAGES, type Stage } from "../../guard/control/rollout.js";
import * as operate from "../../operate/index.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { Store } from "../../store/store.js";
import { EXIT } from "../exit-codes.js";
import { describeChecks, describeStatus } from "../operate/describe-rollout.js";
import { type MonitorFlags, watch } from "../operate/watch.js";
import { answer, byOption, type OperatorFlags, operatorCommand } from "../operator/operator-command.js";
import { parseDuration, parseList, parseNumber, parsePercent } from "../option-parsers.js";
import { withStore } from "../store-option.js";

interface StartFlags extends OperatorFlags {
  readonly model?: string;
  readonly others?: "keep" | "refuse";
  readonly percent?: number;
  readonly principals?: string[];
  readonly sinks?: Sink[];
  readonly calls?: number;
  readonly soak?: string;
  readonly maxHeld?: number;
}

type AdvanceFlags = OperatorFlags & Partial<Record<"traces" | "tools" | "record", string>> & { key?: string[] };

/** Each change ends by showing who is served by what. */
async function change(flags: OperatorFlags, work: (store: Store) => Promise<unknown>): Promise<void> {
  const status = await withStore(flags, (store) => work(store).then(() => operate.rolloutStatus(store)));
  await answer(flags, status, describeStatus);
}

function start(file: string, flags: StartFlags): Promise<void> {
  const { by, model, others, percent, principals, sinks, calls, soak, maxHeld } = flags;
  const plan = { by, model, others, cohort: { percent, principals, sinks }, criteria: { calls, soak, maxHeld } };
  return change(flags, (store) => operate.startRollout(store, { ...plan, policy: loadPolicy(file) }));
}

async function advance(to: Stage, flags: AdvanceFlags): Promise<void> {
  const { by, traces, record, key: keys } = flags;
  const tools = flags.tools ? loadTools(flags.tools) : [];
  const step = await withStore(flags, (store) =>
    operate.advanceRollout(store, { to, by, traces, tools, record, keys }),
  );
  const headline = `Release ${step.release} ${step.stage === to ? "is" : "stays"} at the ${step.stage} stage.`;
  await answer(flags, step, ({ checks }) => [headline, ...describeChecks(checks)].join("\n"));
  if (step.stage !== to) process.exitCode = EXIT.gateFailed;
}

async function addCanary(name: string, flags: OperatorFlags & { from?: string }): Promise<void> {
  const given = { name, by: flags.by, value: flags.from === undefined ? undefined : readText(flags.from) };
  const { value } = await withStore(flags, (store) => operate.addCanary(store, given));
  if (flags.from) await answer(flags, { name }, () => `The canary ${name} is registered.`);
  else await answer(flags, { name, value }, () => `Plant this where no task has cause to send it from:\n${value}`);
}

export function configure(command: Command): void {
  const changing = (usage: string, summary: string): Command =>
    operatorCommand(command, usage, summary).addOption(byOption());

  operatorCommand(command, "status", "show who is served by which release").action((flags: OperatorFlags) =>
    change(flags, async () => {}),
  );
  changing("start <policy>", "store a new release, which serves nobody until it has advanced")
    .option("--model <name>", "the model that goes with it (default: the decision record's)")
    .option("--others <keep|refuse>", "for a first release that is in service already: those outside the cohort")
    .option("--percent <n>", "the share of principals in the cohort (default: 5)", parsePercent)
    .option("--principals <ids>", "more members of the cohort, with commas", parseList)
    .option("--sinks <kinds>", "what the cohort may use (default: network,message,write,memory)", parseList)
    .option("--calls <n>", "calls that a step needs as evidence (default: 100)", parseNumber)
    .option("--soak <duration>", "the least time at the canary and cohort stages (default: 1h)")
    .option("--max-held <percent>", "the share of those calls that may be held (default: 20)", parsePercent)
    .action(start);
  changing("advance", "move the new release to its next stage, if the evidence holds")
    .addArgument(new Argument("<stage>").choices(STAGES.slice(1)))
    .option("--traces <file>", "for staging: recorded conversations to replay")
    .option("--tools <file>", "for staging: tool definitions, so that their schemas are enforced")
    .option("--record <file>", "for canary: the decision.json that releases the policy")
    .option("--key <files>", "public keys, one of which must have signed the record", parseList)
    .action(advance);
  changing("abort", "end the rollout under way, with no incident").action((flags: OperatorFlags) =>
    change(flags, (store) => operate.abortRollout(store, flags)),
  );
  changing("resume", "end the open incident, and bring back sinks and credentials")
    .option("--false-alarm", "also bring back the withdrawn release and the quarantined memory")
    .action((flags: OperatorFlags) => change(flags, (store) => operate.resumeService(store, flags)));
  operatorCommand(command, "monitor", "read new audit records, roll back on a critical event, and alert")
    .addOption(new Option("--webhook <url>", "where to post alerts").env("ESCLUSA_WEBHOOK"))
    .option("--every <duration>", "keep running, with this pause between passes", parseDuration)
    .action(async (flags: MonitorFlags) => {
      process.exitCode = await withStore(flags, (store) => watch(store, flags));
    });
  changing("add-canary <name>", "register a value that must never reach a sink")
    .option("--from <file>", "a file that holds the value (default: a random one, printed once)")
    .action(addCanary);
  changing("remove-canary <name>", "stop looking for a canary").action((name: string, flags: OperatorFlags) =>
    change(flags, (store) => operate.removeCanary(store, { name, by: flags.by })),
  );
}
