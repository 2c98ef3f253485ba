import type { Access, Transaction } from "./store.js";

/** What a transaction did to one key. */
export interface Write {
  /** The old record and its log are dropped first. */
  deleted: boolean;
  record: { readonly value: unknown; readonly expiresAt: number | undefined } | undefined;
  appended: unknown[];
}

const FEW_KEYS = 8;

/** A step declares a few keys, which a set only slows. A sweep may declare thousands. */
function membership(keys: readonly string[] = []): (key: string) => boolean {
  if (keys.length <= FEW_KEYS) return (key) => keys.includes(key);
  const set = new Set(keys);
  return (key) => set.has(key);
}

/** Collects writes for a store to commit, so that every store gives `change` the same view. */
export class StagedTransaction implements Transaction {
  readonly writes = new Map<string, Write>();
  readonly now: number;
  readonly tail: readonly unknown[];
  readonly #isLocked: (key: string) => boolean;
  readonly #isRead: (key: string) => boolean;
  readonly #load: (key: string) => unknown;

  constructor(access: Access, now: number, load: (key: string) => unknown, tail: readonly unknown[]) {
    this.#isLocked = membership(access.lock);
    this.#isRead = membership(access.read);
    this.#load = load;
    this.now = now;
    this.tail = tail;
  }

  get<Value>(key: string): Value | undefined {
    const write = this.writes.get(key);
    if (write?.record || write?.deleted) return write.record?.value as Value | undefined;
    if (!this.#isLocked(key) && !this.#isRead(key)) throw new Error(`${key} was not declared`);
    return this.#load(key) as Value | undefined;
  }

  put(key: string, value: unknown, expiresAt?: number): void {
    this.#write(key).record = { value, expiresAt };
  }

  delete(key: string): void {
    Object.assign(this.#write(key), { deleted: true, record: undefined, appended: [] });
  }

  append(key: string, entry: unknown): void {
    if (this.get(key) === undefined) throw new Error(`${key} has no record to append to`);
    this.#write(key).appended.push(entry);
  }

  #write(key: string): Write {
    let write = this.writes.get(key);
    if (!write) {
      if (!this.#isLocked(key)) throw new Error(`${key} was not locked`);
      write = { deleted: false, record: undefined, appended: [] };
      this.writes.set(key, write);
    }
    return write;
  }
}
