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
type Keys = readonly string[] | Set<string>;

function indexed(keys: readonly string[] = []): Keys {
  return keys.length <= FEW_KEYS ? keys : new Set(keys);
}

function holds(keys: Keys, key: string): boolean {
  return keys instanceof Set ? keys.has(key) : keys.includes(key);
}

/** Collects writes for a store to commit, so that every store gives `change` the same view. */
export class StagedTransaction implements Transaction {
  readonly writes = new Map<string, Write>();
  readonly now: number;
  readonly tail: readonly unknown[];
  readonly #locked: Keys;
  readonly #read: Keys;
  readonly #load: (key: string) => unknown;

  constructor(access: Access, now: number, load: (key: string) => unknown, tail: readonly unknown[]) {
    this.#locked = indexed(access.lock);
    this.#read = indexed(access.read);
    this.#load = load;
    this.now = now;
    this.tail = tail;
  }

  get<Value>(key: string): Value | undefined {
    const write = this.writes.get(key);
    if (write?.record || write?.deleted) return write.record?.value as Value | undefined;
    if (!holds(this.#locked, key) && !holds(this.#read, key)) throw new Error(`${key} was not declared`);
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
      if (!holds(this.#locked, key)) throw new Error(`${key} was not locked`);
      write = { deleted: false, record: undefined, appended: [] };
      this.writes.set(key, write);
    }
    return write;
  }
}
