import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import type { Sink } from "../../core/vocabulary.js";
import type { Store } from "../../store/store.js";
import { type Actor, actorName } from "./actor.js";
import { AUDIT_KEY, type AuditRecord, appendAudit, type CallLink } from "./audit-record.js";
import { type Verification, verifyChain } from "./verify-chain.js";

/** A sink call that was dispatched and has reported no success: it is running, it threw, or its process died. */
export interface OpenEffect extends CallLink {
  readonly sink: Sink;
  readonly resources: readonly string[];
  readonly at: number;
}

export const effectKey = (call: string): string => `effect/${call}`;

export interface Settlement extends Actor {
  /** What the system behind the tool shows. */
  readonly happened: boolean;
  readonly note?: string | undefined;
}

export interface Audit {
  records(from?: number): AsyncIterable<AuditRecord>;
  /** Checks the hash chain and, given an earlier check's anchor, that the log still starts with those records. */
  verify(anchor?: string): Promise<Verification>;
  /** Oldest first. */
  openEffects(): Promise<OpenEffect[]>;
  /** Records what became of an open effect. It runs nothing again, and refunds no budget or approval. */
  settle(call: string, settlement: Settlement): Promise<OpenEffect>;
}

export function createAudit(store: Store): Audit {
  return {
    records: (from) => store.log<AuditRecord>(AUDIT_KEY, from),
    verify: (anchor) => verifyChain(store, anchor),

    async openEffects(): Promise<OpenEffect[]> {
      const effects: OpenEffect[] = [];
      for await (const [, effect] of store.scan<OpenEffect>(effectKey(""))) effects.push(effect);
      return effects.sort((a, b) => a.at - b.at);
    },

    async settle(call, settlement): Promise<OpenEffect> {
      const by = actorName(settlement);
      const { happened, note } = settlement;
      if (typeof happened !== "boolean") {
        throw new EsclusaError("missing_outcome", "say what became of the effect", "pass happened: true or false");
      }
      return store.transact({ lock: [effectKey(call), AUDIT_KEY] }, (transaction) => {
        const effect = transaction.get<OpenEffect>(effectKey(call));
        if (!effect) {
          throw new EsclusaError("effect_not_found", `call ${quote(call)} has no open effect`, "list the open effects");
        }
        const { request, principal, tenant, session, tool } = effect;
        const link = { call, request, principal, tenant, session, tool };
        transaction.delete(effectKey(call));
        appendAudit(transaction, { type: "settlement", ...link, happened, by, note });
        return effect;
      });
    },
  };
}
