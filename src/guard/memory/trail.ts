import type { Transaction } from "../../store/store.js";
import type { Session } from "../api.js";
import { recordKey } from "../record-key.js";
import { CLEAN, joinLabels, type Label } from "../session/label.js";
import { joinLineages, type Lineage, NO_LINEAGE } from "./entry-record.js";

/** An entry or document on its way into a context. */
export interface Recalled extends Omit<Lineage, "sources"> {
  readonly id: string;
  readonly label: Label;
  readonly text: string | undefined;
}

const trailKey = ({ tenant, id }: Session): string => recordKey("memory-trail", tenant, id);

/** A session that stays active without touching memory outlives one idle period, so its trail must too. */
const IDLE_PERIODS = 12;

/** Labels the session with what it is about to read, and notes it for whatever the session writes later. */
export async function admit(session: Session, origin: string, items: readonly Recalled[]): Promise<void> {
  if (items.length === 0) return;
  const label = items.map((item) => item.label).reduce(joinLabels, CLEAN);
  await session.observe({ origin, text: items.map((item) => item.text).join("\n"), ...label });

  const read = items.map(({ id, origins, written }) => ({ origins, written, sources: [id] }));
  const key = trailKey(session);
  await session.guard.store.transact({ lock: [key] }, (transaction) => {
    const trail = joinLineages([trailIn(transaction, key), ...read]);
    transaction.put(key, { format: 1, ...trail }, transaction.now + IDLE_PERIODS * session.guard.policy.idleMs);
  });
}

/** Everything that this session has read through a guarded memory or retriever, in any process. */
export function readTrail(session: Session): Promise<Lineage> {
  const key = trailKey(session);
  return session.guard.store.transact({ read: [key] }, (transaction) => trailIn(transaction, key));
}

function trailIn(transaction: Transaction, key: string): Lineage {
  return transaction.get<Lineage>(key) ?? NO_LINEAGE;
}
