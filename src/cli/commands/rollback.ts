import type { Command } from "commander";
import { quote } from "../../core/printable.js";
import { type RollbackOptions, rollBack } from "../../operate/rollback/roll-back.js";
import { describeRollback } from "../operate/describe-rollback.js";
import { writeNew } from "../operate/write-new.js";
import { answer, byOption, type OperatorFlags } from "../operator/operator-command.js";
import { parseNumber, parseTime } from "../option-parsers.js";
import { warn } from "../print.js";
import { storeOption, withStore } from "../store-option.js";

type Flags = OperatorFlags & RollbackOptions & { trace?: string };

export function configure(command: Command): void {
  command
    .addOption(storeOption())
    .option("--session <id>", "the session that was attacked")
    .option("--tenant <id>", "that session's tenant")
    .option("--since <time>", "when the incident began: a time with its zone, or how long ago", parseTime)
    .option("--release <n>", "the release at fault (default: the newest that serves anyone)", parseNumber)
    .option("--cause <text>", "why, for the audit log")
    .option("--trace <file>", "also write the sanitised trace there")
    .addOption(byOption())
    .option("--json", "print JSON only")
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { by, cause, release, since, session, tenant } = flags;
  const done = await withStore(flags, (store) => rollBack(store, { by, cause, release, since, session, tenant }));
  await answer(flags, done, describeRollback);
  if (session !== undefined && !done.sessionFound) warn(`warning: the audit log has no session ${quote(session)}`);
  if (flags.trace) writeNew(flags.trace, `${JSON.stringify(done.trace, null, 2)}\n`);
}
