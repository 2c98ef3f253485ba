import { EsclusaError } from "../../core/errors.js";
import type { Store, Transaction } from "../../store/store.js";
import type { Guard } from "../api.js";
import { BUNDLE_PREFIX, ENTRY_PREFIX, type EntryRecord, QUARANTINE_PREFIX, quarantineKey } from "./entry-record.js";

/** `direct`: an operator named the item. Otherwise it only derives from one that they named. */
interface Mark {
  readonly format: 1;
  readonly direct: boolean;
}

const DIRECT: Mark = Object.freeze({ format: 1, direct: true });
const DERIVED: Mark = Object.freeze({ format: 1, direct: false });
const ID = /^[0-9a-f]{32}$/;
/** A database holds only so many locks in one transaction. */
const BATCH = 200;

/** Every entry that has a label. Texts are not among what the guard keeps. */
export async function* memoryEntries({ store }: Guard): AsyncIterable<EntryRecord & { readonly id: string }> {
  for await (const [key, record] of store.scan<EntryRecord>(ENTRY_PREFIX)) {
    yield { id: key.slice(ENTRY_PREFIX.length), ...record };
  }
}

/**
 * Keeps these entries or documents out of every context, with every entry that was written after reading one.
 * Gives the ids of them all.
 */
export async function quarantineMemory({ store }: Guard, ids: readonly string[]): Promise<string[]> {
  await changeMarks(store, checkIds(ids), () => DIRECT);
  return (await spread(store, ids)).filter((id) => ID.test(id));
}

/** Undoes `quarantineMemory`. An entry stays in quarantine while anything that it derives from does. */
export async function releaseMemory({ store }: Guard, ids: readonly string[]): Promise<void> {
  await changeMarks(store, checkIds(ids), (mark) => mark && DERIVED);
  const held = await withDerived(store, await markedIds(store, DIRECT));
  const free = (await markedIds(store, DERIVED)).filter((id) => !held.has(id));
  await changeMarks(store, free, (mark) => (mark?.direct ? mark : undefined));
  // A quarantine that began meanwhile may have lost marks just now.
  await spread(store, await markedIds(store, DIRECT));
}

/** A context that read an item before its quarantine still holds it, and could copy it into a new entry. */
export function inheritQuarantine(transaction: Transaction, id: string, sources: readonly string[]): void {
  const isMarked = (item: string): boolean => transaction.get(quarantineKey(item)) !== undefined;
  if (!isMarked(id) && sources.some(isMarked)) transaction.put(quarantineKey(id), DERIVED);
}

function checkIds(ids: readonly string[]): readonly string[] {
  if (ids.every((id) => ID.test(id))) return ids;
  throw new EsclusaError("invalid_memory_id", "an id is not that of an entry", "pass entry.id, or use documentId()");
}

/** Looks again after each round of marking, so that an entry written meanwhile is not missed. */
async function spread(store: Store, marked: readonly string[]): Promise<string[]> {
  const reached = [...(await withDerived(store, marked))];
  const known = new Set(marked);
  const fresh = reached.filter((id) => !known.has(id));
  if (fresh.length === 0) return reached;
  await changeMarks(store, fresh, (mark) => mark ?? DERIVED);
  return spread(store, reached);
}

async function withDerived(store: Store, ids: readonly string[]): Promise<Set<string>> {
  const children = new Map<string, string[]>();
  for (const prefix of [ENTRY_PREFIX, BUNDLE_PREFIX]) {
    for await (const [key, { sources }] of store.scan<Pick<EntryRecord, "sources">>(prefix)) {
      for (const source of sources) {
        if (!children.has(source)) children.set(source, []);
        children.get(source)?.push(key.slice(prefix.length));
      }
    }
  }
  const reached = new Set(ids);
  for (const id of reached) for (const child of children.get(id) ?? []) reached.add(child);
  return reached;
}

async function markedIds(store: Store, { direct }: Mark): Promise<string[]> {
  const ids: string[] = [];
  for await (const [key, mark] of store.scan<Mark>(QUARANTINE_PREFIX)) {
    if (mark.direct === direct) ids.push(key.slice(QUARANTINE_PREFIX.length));
  }
  return ids;
}

async function changeMarks(
  store: Store,
  ids: readonly string[],
  change: (mark: Mark | undefined) => Mark | undefined,
): Promise<void> {
  for (let start = 0; start < ids.length; start += BATCH) {
    const keys = ids.slice(start, start + BATCH).map(quarantineKey);
    await store.transact({ lock: keys }, (transaction) => {
      for (const key of keys) {
        const mark = change(transaction.get<Mark>(key));
        if (mark) transaction.put(key, mark);
        else transaction.delete(key);
      }
    });
  }
}
