import type { Command } from "commander";
import { EsclusaError } from "../../core/errors.js";
import { printable, quote } from "../../core/printable.js";
import {
  type Approval,
  type ApprovalFilter,
  type Approvals,
  approvalNotFound,
  createApprovals,
} from "../../guard/approvals/approvals.js";
import { payloadFields } from "../../guard/approvals/payload-fields.js";
import { describeApproval, describeApprovals } from "../operator/describe-approval.js";
import { answer, byOption, type OperatorFlags, operatorCommand } from "../operator/operator-command.js";
import { withStore } from "../store-option.js";

function withApprovals<Result>(flags: OperatorFlags, work: (approvals: Approvals) => Promise<Result>): Promise<Result> {
  return withStore(flags, (store) => work(createApprovals(store)));
}

async function find(approvals: Approvals, id: string): Promise<Approval> {
  const approval = await approvals.get(id);
  if (!approval) throw approvalNotFound(id);
  return approval;
}

/** Spares the reviewer from pasting the model's text into a shell. */
function onlySuspect({ suspects }: Approval): string {
  const values = [...new Set(suspects.map((suspect) => suspect.value))];
  if (values.length === 1) return values[0] as string;
  const fix = values.length === 0 ? "leave out --vouch" : "name one with --vouch VALUE";
  throw new EsclusaError("cannot_vouch", `this call was held for ${values.length} values`, fix);
}

export function configure(command: Command): void {
  operatorCommand(command, "list", "list the calls that wait for a person")
    .option("--tenant <id>", "only this tenant's")
    .option("--session <id>", "only this session's")
    .option("--all", "also those that were answered and are not used or expired yet")
    .action(async (flags: OperatorFlags & ApprovalFilter) => {
      await answer(flags, await withApprovals(flags, (approvals) => approvals.list(flags)), describeApprovals);
    });

  operatorCommand(command, "show <id>", "show a call's exact payload, and why it is held").action(
    async (id: string, flags: OperatorFlags) => {
      const approval = await withApprovals(flags, (approvals) => find(approvals, id));
      await answer(flags, { ...approval, fields: payloadFields(approval.args, approval.suspects) }, describeApproval);
    },
  );

  operatorCommand(command, "approve <id>", "let this exact call run once")
    .addOption(byOption())
    .option("--vouch [value]", "also make one value known for the rest of the session (default: the only one)")
    .action((id: string, flags: OperatorFlags & { vouch?: string | true }) =>
      withApprovals(flags, async (approvals) => {
        const vouch = flags.vouch === true ? onlySuspect(await find(approvals, id)) : flags.vouch;
        const approval = await approvals.approve(id, { by: flags.by, vouch });
        const known = vouch === undefined ? "" : `\n${quote(vouch)} is known for the rest of the session.`;
        const text = `Approved. ${printable(approval.tool)} runs once, when the agent repeats this exact call.${known}`;
        await answer(flags, { ...approval, vouched: vouch }, () => text);
      }),
    );

  operatorCommand(command, "deny <id>", "refuse this call, or withdraw an approval that is not used yet")
    .addOption(byOption())
    .action(async (id: string, flags: OperatorFlags) => {
      const approval = await withApprovals(flags, (approvals) => approvals.deny(id, flags));
      await answer(flags, approval, ({ tool }) => `Denied. This call to ${printable(tool)} will not run.`);
    });
}
