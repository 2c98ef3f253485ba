import { type AuditRecord, hashRecord } from "../../guard/audit/audit-record.js";

/** Only what an attacker cannot bring about by writing text is critical, or anyone could force a rollback. */
const EVENTS = {
  canary_at_sink: ["critical", "The policy let a canary through to a sink"],
  audit_broken: ["critical", "A record of the audit log was altered"],
  audit_gap: ["warning", "Records are missing from the audit log"],
  canary_held: ["warning", "The policy held a call that carried a canary"],
  foreign_result: ["warning", "A tool returned another tenant's data, which was withheld"],
  tool_changed: ["warning", "A tool's definition no longer matches its pin"],
  shadow_call: ["warning", "Shadow mode ran a call that the policy holds"],
  rollback: ["warning", "An operator rolled back"],
} as const;

export type EventKind = keyof typeof EVENTS;

export interface MonitorEvent {
  readonly kind: EventKind;
  readonly severity: "critical" | "warning";
  readonly summary: string;
}

/** Who the audit log says made an automatic rollback. */
export const MONITOR = "esclusa monitor";

/** Where a reading of the log stopped: the next record's number, and the hash that it must follow. */
export interface Position {
  readonly seq: number;
  readonly hash: string;
}

/** Each record, with the event that it is, if any. */
export async function* eventsIn(
  records: AsyncIterable<AuditRecord>,
  from?: Position,
): AsyncGenerator<{ record: AuditRecord; event: MonitorEvent | undefined }> {
  let expected = from;
  for await (const record of records) {
    const fault = chainFault(record, expected);
    const own = kindOf(record);
    const kind = fault === "audit_gap" ? (own ?? fault) : (fault ?? own);
    yield { record, event: kind && { kind, severity: EVENTS[kind][0], summary: EVENTS[kind][1] } };
    expected = { seq: record.seq + 1, hash: record.hash };
  }
}

function chainFault({ hash, ...record }: AuditRecord, expected: Position | undefined): EventKind | undefined {
  if (hash !== hashRecord(record)) return "audit_broken";
  if (!expected) return undefined;
  // The memory store drops its oldest records by design.
  if (record.seq !== expected.seq) return "audit_gap";
  return record.previous === expected.hash ? undefined : "audit_broken";
}

function kindOf(record: AuditRecord): EventKind | undefined {
  if (record.type === "control") return record.action === "rollback" && record.by !== MONITOR ? "rollback" : undefined;
  if (record.type === "result") return record.reason === "wrong_tenant" ? "foreign_result" : undefined;
  if (record.type !== "decision") return undefined;
  if (record.canary) return record.canary.passed ? "canary_at_sink" : "canary_held";
  if (record.reason === "tool_changed") return "tool_changed";
  return record.shadow ? "shadow_call" : undefined;
}
