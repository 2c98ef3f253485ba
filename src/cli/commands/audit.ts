import { type Command, Option } from "commander";
import { createAudit } from "../../guard/audit/audit.js";
import type { AuditRecord } from "../../guard/audit/audit-record.js";
import { EXIT } from "../exit-codes.js";
import { describeEffects, describeRecord, describeVerification } from "../operator/describe-audit.js";
import { answer, byOption, type OperatorFlags, operatorCommand } from "../operator/operator-command.js";
import { wholeNumber } from "../option-parsers.js";
import { withStore } from "../store-option.js";

const FILTERS = ["tenant", "principal", "session", "request", "call", "approval", "tool"] as const;
const TYPES: readonly AuditRecord["type"][] = ["decision", "result", "approval", "settlement", "control"];

type Filter = Partial<Record<(typeof FILTERS)[number] | "type", string>>;

function matches(record: Filter, filter: Filter): boolean {
  return [...FILTERS, "type" as const].every((name) => filter[name] === undefined || filter[name] === record[name]);
}

export function configure(command: Command): void {
  operatorCommand(command, "verify", "check that no record was edited, removed, reordered or cut off")
    .option("--anchor <length:hash>", "what an earlier check printed; the log must still start with those records")
    .action(async (flags: OperatorFlags & { anchor?: string }) => {
      const verification = await withStore(flags, (store) => createAudit(store).verify(flags.anchor));
      if (!verification.ok) process.exitCode = EXIT.gateFailed;
      await answer(flags, verification, describeVerification);
    });

  const list = operatorCommand(command, "list", "print records, oldest first, one a line")
    .option("--from <number>", "start at this record", wholeNumber())
    .addOption(new Option("--type <type>", "only records of this type").choices(TYPES))
    .action((flags: OperatorFlags & Filter & { from?: number }) =>
      withStore(flags, async (store) => {
        for await (const record of createAudit(store).records(flags.from)) {
          if (matches(record, flags)) await answer(flags, record, describeRecord);
        }
      }),
    );
  for (const name of FILTERS) list.option(`--${name} <id>`, `only records of this ${name}`);

  operatorCommand(command, "effects", "list sink calls whose outcome is unknown").action(
    async (flags: OperatorFlags) => {
      await answer(flags, await withStore(flags, (store) => createAudit(store).openEffects()), describeEffects);
    },
  );

  operatorCommand(command, "settle <call>", "record what became of an effect")
    .addOption(new Option("--happened <answer>", "whether it took place").choices(["yes", "no"]).makeOptionMandatory())
    .option("--note <text>", "how you know")
    .addOption(byOption())
    .action(async (call: string, flags: OperatorFlags & { happened: string; note?: string }) => {
      const settlement = { by: flags.by, happened: flags.happened === "yes", note: flags.note };
      const effect = await withStore(flags, (store) => createAudit(store).settle(call, settlement));
      await answer(flags, { ...effect, ...settlement }, () => "Settled.");
    });
}
