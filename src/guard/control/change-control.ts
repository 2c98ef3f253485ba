import type { Transaction } from "../../store/store.js";
import { AUDIT_KEY, appendAudit } from "../audit/audit-record.js";
import { CONTROL_KEY, type Control, readControl } from "./control.js";

export const CONTROL_LOCK: readonly string[] = [CONTROL_KEY, AUDIT_KEY];

/** Changes the control record and audits it, in a transaction that locks `CONTROL_LOCK`. `about` is only audited. */
export function changeControl(
  transaction: Transaction,
  action: string,
  by: string,
  changed: Partial<Control>,
  about: object = {},
): Control {
  const control = { ...readControl(transaction), ...changed };
  transaction.put(CONTROL_KEY, control);
  appendAudit(transaction, { type: "control", action, by, changed: { ...changed, ...about } });
  return control;
}
