import type { OpenEffect } from "../../guard/audit/audit.js";
import { AUDIT_KEY, type AuditRecord } from "../../guard/audit/audit-record.js";
import type { Store } from "../../store/store.js";
import { ran } from "../ran.js";

/** A sink call that ran during an incident. Someone must look at it, and perhaps undo it. */
export interface SideEffect extends OpenEffect {
  /** Why each target was known. It says where to look when `resources` has only a digest. */
  readonly targets: Readonly<Record<string, readonly string[]>>;
  /** Untrusted content had reached the model. */
  readonly tainted: boolean;
  /** `unknown`: it threw, its process died or it still runs, and nobody has settled it. */
  readonly outcome: "happened" | "unknown";
}

/** Every session's, since a fault that one attack showed was open to others. Oldest first. */
export async function sideEffects(store: Store, since: number, beforeSeq: number): Promise<SideEffect[]> {
  const effects = new Map<string, SideEffect>();
  for await (const record of store.log<AuditRecord>(AUDIT_KEY)) {
    if (record.at < since || record.type === "control" || record.type === "approval") continue;
    if (record.type === "decision") {
      const { call, request, principal, tenant, session, tool, sink, resources, targets = {}, at, tainted } = record;
      if (!sink || !ran(record) || record.seq >= beforeSeq) continue;
      const link = { call, request, principal, tenant, session, tool };
      effects.set(call, { ...link, sink, resources, targets, at, tainted, outcome: "unknown" });
      continue;
    }
    const effect = effects.get(record.call);
    if (!effect || (record.type === "result" && record.status === "failed")) continue;
    if (record.type === "settlement" && !record.happened) effects.delete(record.call);
    else effects.set(record.call, { ...effect, outcome: "happened" });
  }
  return [...effects.values()];
}
