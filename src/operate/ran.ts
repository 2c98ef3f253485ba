import type { DecisionEvent } from "../guard/audit/audit-record.js";

/** Whether the guard let the call go to its tool. */
export function ran({ decision, shadow }: DecisionEvent): boolean {
  return decision === "allow" || shadow === true;
}
