import type { Session } from "../api.js";
import { ownerOf } from "./access.js";
import { type EntryRecord, entryKey, joinLineages, joinRecords, quarantineKey } from "./entry-record.js";
import { inheritQuarantine } from "./quarantine.js";
import { readTrail } from "./trail.js";

export interface NewEntry {
  readonly id: string;
  readonly memory: string;
  readonly origin: string;
}

/** Records the session's label and lineage for an entry, and gives the record of this write alone. */
export async function labelEntry(session: Session, { id, memory, origin }: NewEntry): Promise<EntryRecord> {
  const [label, trail] = await Promise.all([session.label(), readTrail(session)]);
  const key = entryKey(id);
  const sourceMarks = trail.sources.map(quarantineKey);

  return session.guard.store.transact({ lock: [key, quarantineKey(id)], read: sourceMarks }, (transaction) => {
    const { now } = transaction;
    const lineage = joinLineages([{ origins: [origin], sources: [], written: [[now, now]] }, trail]);
    const record: EntryRecord = { format: 1, memory, ...ownerOf(session), label, ...lineage };
    const earlier = transaction.get<EntryRecord>(key);
    transaction.put(key, earlier ? joinRecords(earlier, record) : record);
    inheritQuarantine(transaction, id, trail.sources);
    return record;
  });
}
