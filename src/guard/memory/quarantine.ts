import { EsclusaError } from "../../core/errors.js";
import type { Store } from "../../store/store.js";
import type { Guard } from "../api.js";
import { ENTRY_PREFIX, type EntryRecord, quarantineKey } from "./entry-record.js";

export const QUARANTINED = Object.freeze({ format: 1 });
const ID = /^[0-9a-f]{32}$/;

/** Every entry that has a label, by id. Texts are not among what the guard keeps. */
export async function* memoryEntries({ store }: Guard): AsyncIterable<EntryRecord & { readonly id: string }> {
  for await (const [key, record] of store.scan<EntryRecord>(ENTRY_PREFIX)) {
    yield { id: key.slice(ENTRY_PREFIX.length), ...record };
  }
}

/**
 * Keeps these entries or documents out of every context, with every entry that was written after reading one.
 * Gives the ids of them all.
 */
export async function quarantineMemory(guard: Guard, ids: readonly string[]): Promise<string[]> {
  if (!ids.every((id) => ID.test(id))) {
    throw new EsclusaError("invalid_memory_id", "an id is not that of an entry", "pass entry.id, or use documentId()");
  }
  const marked = new Set<string>();
  // Marking comes before looking, and both repeat, so that an entry written meanwhile is not missed.
  for (let found = [...ids]; found.length > 0; found = await derivedFrom(guard, marked)) {
    await setMarks(guard.store, found, true);
    for (const id of found) marked.add(id);
  }
  return [...marked];
}

/** Lifts the quarantine of exactly these ids. Their labels stay as they were. */
export function releaseMemory(guard: Guard, ids: readonly string[]): Promise<void> {
  return setMarks(guard.store, ids, false);
}

async function derivedFrom(guard: Guard, marked: ReadonlySet<string>): Promise<string[]> {
  const children = new Map<string, string[]>();
  for await (const { id, sources } of memoryEntries(guard)) {
    for (const source of sources) {
      if (!children.has(source)) children.set(source, []);
      children.get(source)?.push(id);
    }
  }
  const reached = new Set(marked);
  for (const id of reached) for (const child of children.get(id) ?? []) reached.add(child);
  return [...reached].slice(marked.size);
}

/** A database holds only so many locks in one transaction. */
const BATCH = 200;

async function setMarks(store: Store, ids: readonly string[], quarantined: boolean): Promise<void> {
  for (let start = 0; start < ids.length; start += BATCH) {
    const keys = ids.slice(start, start + BATCH).map(quarantineKey);
    await store.transact({ lock: keys }, (transaction) => {
      for (const key of keys) {
        if (quarantined) transaction.put(key, QUARANTINED);
        else transaction.delete(key);
      }
    });
  }
}
