import { EsclusaError } from "../../core/errors.js";
import { createApprovals } from "../../guard/approvals/approvals.js";
import type { Store } from "../../store/store.js";
import type { Incident } from "./incident.js";

/** Denies every approval from before the containment that is waiting, or was given and not used. */
export async function voidApprovals(store: Store, { id, at }: Incident): Promise<string[]> {
  const approvals = createApprovals(store);
  const by = `rollback of incident ${id}`;
  const voided: string[] = [];
  for (const approval of await approvals.list({ all: true })) {
    if (approval.createdAt > at || (approval.status === "denied" && approval.by !== by)) continue;
    voided.push(approval.id);
    if (approval.status !== "denied") await approvals.deny(approval.id, { by }).catch(ignoreGone);
  }
  return voided;
}

function ignoreGone(error: unknown): void {
  if (!(error instanceof EsclusaError) || error.code !== "approval_not_found") throw error;
}
