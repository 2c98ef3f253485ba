import { randomUUID } from "node:crypto";
import type { Transaction } from "../../store/store.js";
import type { Session } from "../api.js";
import { recordKey } from "../record-key.js";
import { CLEAN, intersectReaders, joinLabels, type Label } from "../session/label.js";
import { BUNDLE_PREFIX, joinLineages, type Lineage, NO_LINEAGE, quarantineKey } from "./entry-record.js";
import { inheritQuarantine } from "./quarantine.js";

/** An entry or document on its way into a context. */
export interface Recalled extends Omit<Lineage, "sources"> {
  readonly id: string;
  readonly label: Label;
  readonly text: string | undefined;
}

const trailKey = ({ tenant, id }: Session): string => recordKey("memory-trail", tenant, id);

/** A session that stays active without touching memory outlives one idle period, so its trail must too. */
const IDLE_PERIODS = 12;
/** Each entry copies the trail, so a longer list would make a long session's cost quadratic. */
const MAX_SOURCES = 32;

/** Labels the session with what it is about to read, and notes it for whatever the session writes later. */
export async function admit(session: Session, origin: string, items: readonly Recalled[]): Promise<void> {
  if (items.length === 0) return;
  const label = items.map((item) => item.label).reduce(joinLabels, CLEAN);
  await session.observe({ origin, text: items.map((item) => item.text).join("\n"), ...label });

  const read = items.map(({ id, origins, written, audience, label: { readers } }) => ({
    origins,
    written,
    sources: [id],
    audience: intersectReaders(audience ?? null, readers?.length ? readers : null),
  }));
  const key = trailKey(session);
  const { sources } = await session.guard.store.transact({ lock: [key] }, (transaction) =>
    putTrail(transaction, session, joinLineages([trailIn(transaction, key), ...read])),
  );
  if (sources.length > MAX_SOURCES) await bundle(session, sources);
}

/** Stores a list of sources once, under an id that stands for them all in every entry that the session writes. */
function bundle(session: Session, sources: readonly string[]): Promise<void> {
  const id = randomUUID();
  const key = trailKey(session);
  const access = { lock: [key, BUNDLE_PREFIX + id, quarantineKey(id)], read: sources.map(quarantineKey) };
  return session.guard.store.transact(access, (transaction) => {
    transaction.put(BUNDLE_PREFIX + id, { format: 1, sources });
    inheritQuarantine(transaction, id, sources);
    const trail = trailIn(transaction, key);
    const bundled = new Set(sources);
    putTrail(transaction, session, { ...trail, sources: [id, ...trail.sources.filter((item) => !bundled.has(item))] });
  });
}

function putTrail(transaction: Transaction, session: Session, trail: Lineage): Lineage {
  const expiresAt = transaction.now + IDLE_PERIODS * session.guard.policy.idleMs;
  transaction.put(trailKey(session), { format: 1, ...trail }, expiresAt);
  return trail;
}

/** Everything that this session has read through a guarded memory or retriever, in any process. */
export function readTrail(session: Session): Promise<Lineage> {
  const key = trailKey(session);
  return session.guard.store.transact({ read: [key] }, (transaction) => trailIn(transaction, key));
}

function trailIn(transaction: Transaction, key: string): Lineage {
  return transaction.get<Lineage>(key) ?? NO_LINEAGE;
}
