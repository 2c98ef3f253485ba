import { printable } from "../../core/printable.js";
import type { OpenEffect } from "../../guard/audit/audit.js";
import type { AuditRecord } from "../../guard/audit/audit-record.js";
import type { Verification } from "../../guard/audit/verify-chain.js";
import { timeText } from "./operator-command.js";

function whatHappened(record: AuditRecord): readonly unknown[] {
  switch (record.type) {
    case "decision":
      return [
        record.decision,
        `(${record.reason})`,
        record.shadow && "RAN IN SHADOW MODE",
        record.canary && `CANARY ${record.canary.name}`,
        ...record.resources,
      ];
    case "result":
      return [record.status, record.reason && `(${record.reason})`];
    case "approval":
      return [record.answer, "by", record.by, record.vouched && `who vouched ${record.vouched}`];
    case "settlement":
      return [record.happened ? "happened," : "did not happen,", "says", record.by, record.note && `(${record.note})`];
    default:
      return [record.action, "by", record.by, JSON.stringify(record.changed)];
  }
}

export function describeRecord(record: AuditRecord): string {
  const call = record.type === "control" ? [] : [`${record.tenant}/${record.principal}/${record.session}`, record.tool];
  const what = whatHappened(record).filter(Boolean).join(" ");
  return printable([record.seq, timeText(record.at), record.type.padEnd(10), ...call, what].join("  "));
}

export function describeEffects(effects: readonly OpenEffect[]): string {
  const lines = effects.flatMap(({ call, at, tool, sink, resources, principal, tenant, session, request }) => [
    `${call}  dispatched ${timeText(at)}${request === undefined ? "" : `, request ${request}`}`,
    `  ${[tool, `(${sink})`, ...resources].join(" ")} for ${principal} in ${tenant}, session ${session}`,
  ]);
  return lines.map((line) => printable(line)).join("\n") || "No effect has an unknown outcome.";
}

export function describeVerification(verification: Verification): string {
  if (!verification.ok) return `The audit log is BROKEN (${verification.fault.kind}): ${verification.fault.detail}.`;
  const { records, anchor } = verification;
  const intact = `The audit log is intact: ${records} record${records === 1 ? "" : "s"}.`;
  return `${intact}\nKeep this anchor outside the store, and check against it next time:\n  --anchor ${anchor}`;
}
