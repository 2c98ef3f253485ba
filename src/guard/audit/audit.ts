import type { Sink } from "../../core/vocabulary.js";
import type { Store } from "../../store/store.js";
import { AUDIT_KEY, type AuditRecord, type CallLink } from "./audit-record.js";

/** A sink call that was dispatched and has reported no success: it is running, it threw, or its process died. */
export interface OpenEffect extends CallLink {
  readonly sink: Sink;
  readonly resources: readonly string[];
  readonly at: number;
}

export const effectKey = (call: string): string => `effect/${call}`;

export interface Audit {
  records(from?: number): AsyncIterable<AuditRecord>;
  openEffects(): Promise<OpenEffect[]>;
}

export function createAudit(store: Store): Audit {
  return {
    records: (from) => store.log<AuditRecord>(AUDIT_KEY, from),
    async openEffects(): Promise<OpenEffect[]> {
      const effects: OpenEffect[] = [];
      for await (const [, effect] of store.scan<OpenEffect>(effectKey(""))) effects.push(effect);
      return effects.sort((a, b) => a.at - b.at);
    },
  };
}
