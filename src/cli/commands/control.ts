import { Argument, type Command, Option } from "commander";
import { SINKS } from "../../core/vocabulary.js";
import type { Control, Kill, Revocation } from "../../guard/control/control.js";
import { type Controls, createControls } from "../../guard/control/controls.js";
import type { Store } from "../../store/store.js";
import { chosen, quarantinesFrom, requireReach, requireStored } from "../operator/control-match.js";
import { describeControl } from "../operator/describe-control.js";
import { answer, byOption, type OperatorFlags, operatorCommand } from "../operator/operator-command.js";
import { onlyOnce } from "../option-parsers.js";
import { warn } from "../print.js";
import { withStore } from "../store-option.js";

type Flags = OperatorFlags & Kill & Revocation & { all?: boolean; force?: boolean };

const FORCE = "store it even if it matches nothing that has run on this store";

/** Every subcommand ends by showing all that is in force. */
async function run(flags: Flags, work: (controls: Controls, store: Store) => Promise<Control>): Promise<void> {
  const control = await withStore(flags, (store) => work(createControls(store), store));
  await answer(flags, control, describeControl);
  if (control.shadow) warn("warning: SHADOW MODE IS ON. Calls that the policy holds or refuses are recorded, and run.");
}

function matchOptions(command: Command, what: string): Command {
  return command
    .addOption(onlyOnce(new Option("--tenant <id>", `this tenant's ${what}`)))
    .option("--all", `all ${what}`)
    .addOption(byOption());
}

function killCommand(parent: Command, name: string, summary: string): Command {
  const command = operatorCommand(parent, name, summary)
    .addOption(onlyOnce(new Option("--tool <name>", "calls to this tool")))
    .addOption(onlyOnce(new Option("--sink <kind>", "calls to this kind of sink").choices(SINKS)));
  return matchOptions(command, "calls");
}

function revokeCommand(parent: Command, name: string, summary: string): Command {
  return matchOptions(
    operatorCommand(parent, name, summary).addOption(onlyOnce(new Option("--name <name>", "this credential"))),
    "credentials",
  );
}

const killOf = ({ tool, sink, tenant, all }: Flags): Kill => chosen({ tool, sink, tenant }, all);
const revocationOf = ({ name, tenant, all }: Flags): Revocation => chosen({ name, tenant }, all);

export function configure(command: Command): void {
  operatorCommand(command, "status", "show what is in force").action((flags: Flags) =>
    run(flags, (controls) => controls.get()),
  );

  killCommand(command, "kill", "refuse the calls that match every flag given, on every instance")
    .option("--force", FORCE)
    .action((flags: Flags) =>
      run(flags, async (controls, store) => {
        if (!flags.force) await requireReach(store, killOf(flags));
        return controls.kill(killOf(flags), flags);
      }),
    );

  killCommand(command, "revive", "lift the kill that was set with the same flags").action((flags: Flags) =>
    run(flags, async (controls) => {
      requireStored((await controls.get()).kills, killOf(flags));
      return controls.revive(killOf(flags), flags);
    }),
  );

  operatorCommand(command, "shadow", "only record what the policy would hold, and let it run")
    .addArgument(new Argument("<state>").choices(["on", "off"]))
    .addOption(byOption())
    .action((state: string, flags: Flags) => run(flags, (controls) => controls.shadow(state === "on", flags)));

  operatorCommand(command, "lift <since>", "lift the quarantine of memory that begins at this time, as status shows it")
    .addOption(byOption())
    .action((since: string, flags: Flags) =>
      run(flags, async (controls) => {
        for (const quarantine of quarantinesFrom(await controls.get(), since)) await controls.lift(quarantine, flags);
        return controls.get();
      }),
    );

  revokeCommand(command, "revoke", "withhold credentials from every tool")
    .option("--force", FORCE)
    .action((flags: Flags) =>
      run(flags, async (controls, store) => {
        if (!flags.force) await requireReach(store, { tenant: flags.tenant });
        return controls.revoke(revocationOf(flags), flags);
      }),
    );

  revokeCommand(command, "reinstate", "lift the revocation that was set with the same flags").action((flags: Flags) =>
    run(flags, async (controls) => {
      requireStored((await controls.get()).revocations, revocationOf(flags));
      return controls.reinstate(revocationOf(flags), flags);
    }),
  );
}
