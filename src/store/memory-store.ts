import { StagedTransaction, type Write } from "./staged-transaction.js";
import type { Access, Store, Transaction } from "./store.js";

interface Slot {
  value: unknown;
  expiresAt: number | undefined;
  log: unknown[];
  /** Entries trimmed from the front of `log`. */
  dropped: number;
}

export interface MemoryStoreOptions {
  readonly now?: () => number;
}

/** A log that never expires, such as the audit log, keeps at least this many of its newest entries. */
const KEPT_ENTRIES = 10_000;
const FIRST_SWEEP = 1024;
/** How far a log or the set of records grows before it is tidied. */
const SLACK = 1.1;

/** A store for one process. Everything in it ends with that process. */
export function memoryStore({ now = Date.now }: MemoryStoreOptions = {}): Store {
  const slots = new Map<string, Slot>();
  let sweepAt = FIRST_SWEEP;

  function live(key: string, time: number): Slot | undefined {
    const slot = slots.get(key);
    if (slot?.expiresAt === undefined || slot.expiresAt > time) return slot;
    slots.delete(key);
    return undefined;
  }

  function entriesFrom(slot: Slot | undefined, from: number): unknown[] {
    return slot ? slot.log.slice(Math.max(0, from - slot.dropped)) : [];
  }

  function commit(key: string, { deleted, record, appended }: Write, time: number): void {
    if (deleted) slots.delete(key);
    if (deleted && !record) return;
    const found = live(key, time);
    const slot = found ?? { value: undefined, expiresAt: undefined, log: [], dropped: 0 };
    if (record) {
      slot.value = record.value;
      slot.expiresAt = record.expiresAt;
    }
    for (const entry of appended) slot.log.push(entry);
    if (slot.expiresAt === undefined && slot.log.length > SLACK * KEPT_ENTRIES) {
      slot.dropped += slot.log.splice(0, slot.log.length - KEPT_ENTRIES).length;
    }
    if (!found) slots.set(key, slot);
  }

  return {
    async transact<Result>(access: Access, change: (transaction: Transaction) => Result): Promise<Result> {
      const time = now();
      const tail = access.tail ? entriesFrom(live(access.tail.key, time), access.tail.from) : [];
      const transaction = new StagedTransaction(access, time, (key) => live(key, time)?.value, tail);
      const result = change(transaction);
      transaction.writes.forEach((write, key) => void commit(key, write, time));
      if (slots.size > sweepAt) {
        for (const key of slots.keys()) live(key, time);
        sweepAt = Math.max(FIRST_SWEEP, SLACK * slots.size);
      }
      return result;
    },
    async *scan<Value>(prefix: string): AsyncIterable<readonly [string, Value]> {
      for (const key of [...slots.keys()]) {
        const slot = key.startsWith(prefix) ? live(key, now()) : undefined;
        if (slot) yield [key, slot.value as Value];
      }
    },
    async *log<Entry>(key: string, from = 0): AsyncIterable<Entry> {
      yield* entriesFrom(live(key, now()), from) as Entry[];
    },
    async close(): Promise<void> {},
  };
}
