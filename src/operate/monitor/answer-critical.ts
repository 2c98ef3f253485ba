import type { AuditRecord } from "../../guard/audit/audit-record.js";
import { CANARIES_KEY } from "../../guard/control/canary-finder.js";
import { readControl } from "../../guard/control/control.js";
import type { Store } from "../../store/store.js";
import { spendCanary } from "../canaries.js";
import { CONTAIN_LOCK, contain } from "../rollback/contain.js";
import { INCIDENT_KEY, type Incident, isOpen } from "../rollback/incident.js";
import { MONITOR, type MonitorEvent } from "./events.js";

/** Contains a critical event, and gives the incident that answers it. A rollback that would be no news is not made. */
export function answerCritical(store: Store, record: AuditRecord, event: MonitorEvent): Promise<number | undefined> {
  const call = event.kind === "canary_at_sink" && record.type === "decision" ? record : undefined;
  return store.transact({ lock: [...CONTAIN_LOCK, CANARIES_KEY] }, (transaction) => {
    const latest = transaction.get<Incident>(INCIDENT_KEY);
    const open = isOpen(latest) ? latest : undefined;
    // A person ended that incident after this event, or a second monitor has answered it.
    if (latest?.resumed && record.seq < latest.resumed.seq) return latest.id;
    const release = call?.release;
    const isInService = readControl(transaction).rollout?.releases.some(({ id }) => id === release) === true;
    if (release !== undefined && !isInService) return open?.id;
    if (call?.canary && !spendCanary(transaction, call.canary.name)) return open?.id;
    const lead = call && !open ? { session: call.session, tenant: call.tenant, call: call.call } : {};
    return contain(transaction, { by: MONITOR, cause: event.kind, lead, release }).id;
  });
}
