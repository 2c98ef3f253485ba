import type { Transaction } from "../../store/store.js";
import type { Position } from "./events.js";

export const MONITOR_KEY = "monitor";

/** How far the audit log has been monitored, and when. */
export interface MonitorState extends Position {
  readonly format: 1;
  readonly at?: number | undefined;
}

export function readCursor(transaction: Transaction): MonitorState {
  return transaction.get<MonitorState>(MONITOR_KEY) ?? { format: 1, seq: 0, hash: "" };
}
