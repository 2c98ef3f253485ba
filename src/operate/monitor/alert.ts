import type { AuditRecord } from "../../guard/audit/audit-record.js";
import type { EventKind, MonitorEvent } from "./events.js";

/** The body of a webhook request. It holds no argument, result or canary value. */
export interface Alert {
  readonly format: 1;
  /** The same on every attempt to deliver it. */
  readonly id: string;
  readonly kind: EventKind;
  readonly severity: MonitorEvent["severity"];
  /** Fixed words and numbers only, so a chat tool may show it as it is. */
  readonly text: string;
  /** Events of this kind in one pass. The fields below describe the first. */
  readonly count: number;
  readonly seq: number;
  readonly at: number;
  readonly tenant?: string | undefined;
  readonly session?: string | undefined;
  readonly tool?: string | undefined;
  readonly canary?: string | undefined;
  readonly release?: number | undefined;
  /** The incident whose rollback answers it. */
  readonly incident?: number | undefined;
}

export const alertKey = (id: string): string => `alert/${id}`;

export function alertOf(record: AuditRecord, { kind, severity, summary }: MonitorEvent, incident?: number): Alert {
  const outcome = incident
    ? `Rolled back as incident ${incident}: sinks are off until \`esclusa rollout resume\`.`
    : "No rollback: its canary is spent, or its release is already out of service.";
  const text = `Esclusa ${severity}: ${summary}. ${severity === "critical" ? outcome : ""}`.trim();
  const { seq, at } = record;
  const link = record.type === "control" ? {} : { tenant: record.tenant, session: record.session, tool: record.tool };
  const call = record.type === "decision" ? { canary: record.canary?.name, release: record.release } : {};
  return { format: 1, id: `${kind}-${seq}`, kind, severity, text, count: 1, seq, at, ...link, ...call, incident };
}
