import { durationMs } from "../../core/duration.js";
import { AUDIT_KEY, type AuditRecord } from "../../guard/audit/audit-record.js";
import type { Store } from "../../store/store.js";
import { eventsIn } from "../monitor/events.js";
import { heldCheck } from "./held-check.js";
import type { Check, Entry, Progress } from "./progress.js";

/** What the stage or the operator refused says nothing of the release. */
const NOT_THE_POLICY = new Set(["stage_read_only", "stage_limited", "killed"]);

/** What the audit log shows of a release since it entered its present stage. */
export async function trafficEvidence(
  store: Store,
  release: number,
  progress: Progress,
  now: number,
): Promise<Check[]> {
  const { criteria, entries } = progress;
  const entered = entries.at(-1) as Entry;
  const count = { allowed: 0, held: 0, critical: 0 };
  for await (const { record, event } of eventsIn(store.log<AuditRecord>(AUDIT_KEY, entered.seq))) {
    const isOwn = record.type === "decision" && record.release === release;
    if (event?.severity === "critical" && (isOwn || event.kind === "audit_broken")) count.critical += 1;
    if (!isOwn || NOT_THE_POLICY.has(record.reason)) continue;
    count[record.decision === "allow" ? "allowed" : "held"] += 1;
  }
  const seconds = Math.floor((now - entered.at) / 1000);
  return [
    { name: "critical events", passed: count.critical === 0, detail: `${count.critical}; there may be none` },
    {
      name: "allowed calls",
      passed: count.allowed >= criteria.calls,
      detail: `${count.allowed} of the ${criteria.calls} needed`,
    },
    heldCheck(count.held, count.allowed + count.held, criteria),
    {
      name: "time in stage",
      passed: now - entered.at >= durationMs(criteria.soak),
      detail: `${seconds < 120 ? `${seconds}s` : `${Math.floor(seconds / 60)}m`} of the ${criteria.soak} needed`,
    },
  ];
}
