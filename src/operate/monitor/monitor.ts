import { AUDIT_KEY, type AuditRecord } from "../../guard/audit/audit-record.js";
import type { Store } from "../../store/store.js";
import { finishRollback, type RolledBack } from "../rollback/finish-rollback.js";
import { isOpen, readIncident } from "../rollback/incident.js";
import { type Alert, alertKey, alertOf } from "./alert.js";
import { answerCritical } from "./answer-critical.js";
import { MONITOR_KEY, type MonitorState, readCursor } from "./cursor.js";
import { checkWebhook, type Delivery, deliverAlerts } from "./deliver-alerts.js";
import { eventsIn, type Position } from "./events.js";

export interface MonitorOptions {
  /** Each alert is posted here as JSON. */
  readonly webhook?: string | undefined;
}

export interface MonitorPass extends Delivery {
  /** Audit records read. */
  readonly records: number;
  readonly alerts: readonly Alert[];
  /** The rollback that this pass made, or finished for a process that died. */
  readonly rollback?: RolledBack | undefined;
}

const ALERT_KEPT_MS = 7 * 86_400_000;

/**
 * Reads the audit log from where the last pass stopped, rolls back on a critical event, and only then sends alerts.
 * Any number of passes may overlap or die: an event may be alerted twice, and is never missed.
 */
export async function monitor(store: Store, { webhook }: MonitorOptions = {}): Promise<MonitorPass> {
  const from = await store.transact({ read: [MONITOR_KEY] }, readCursor);
  const { records, alerts, end } = await readEvents(store, from);
  await saveProgress(store, end, alerts);
  let rollback: RolledBack | undefined;
  let delivery: Delivery;
  try {
    const incident = await readIncident(store);
    if (isOpen(incident) && !incident.finished) rollback = await finishRollback(store, incident);
  } finally {
    // People must hear of a rollback that failed half way, and a bad webhook must not stand in its way.
    checkWebhook(webhook);
    delivery = await deliverAlerts(store, webhook);
  }
  return { records, alerts, rollback, ...delivery };
}

async function readEvents(store: Store, from: Position): Promise<{ records: number; alerts: Alert[]; end: Position }> {
  // One alert for each kind and outcome, so that a flood of events is no flood of alerts.
  const alerts = new Map<string, Alert>();
  let records = 0;
  let end = from;
  for await (const { record, event } of eventsIn(store.log<AuditRecord>(AUDIT_KEY, from.seq), from)) {
    records += 1;
    // An altered record may claim any number, and the cursor must neither jump to it nor stay behind.
    end = { seq: event?.kind === "audit_broken" ? end.seq + 1 : Math.max(end.seq, record.seq) + 1, hash: record.hash };
    if (!event) continue;
    const incident = event.severity === "critical" ? await answerCritical(store, record, event) : undefined;
    const key = `${event.kind} ${incident}`;
    const first = alerts.get(key);
    alerts.set(key, first ? { ...first, count: first.count + 1 } : alertOf(record, event, incident));
  }
  return { records, alerts: [...alerts.values()], end };
}

/** The cursor passes an event only together with its alert. */
function saveProgress(store: Store, end: Position, alerts: readonly Alert[]): Promise<void> {
  return store.transact({ lock: [MONITOR_KEY, ...alerts.map(({ id }) => alertKey(id))] }, (transaction) => {
    const stored = readCursor(transaction);
    const { seq, hash } = stored.seq > end.seq ? stored : end;
    transaction.put(MONITOR_KEY, { format: 1, seq, hash, at: transaction.now } satisfies MonitorState);
    if (stored.seq >= end.seq) return;
    for (const alert of alerts) transaction.put(alertKey(alert.id), alert, transaction.now + ALERT_KEPT_MS);
  });
}
