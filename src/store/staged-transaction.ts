import type { Access, Transaction } from "./store.js";

/** What a transaction did to one key. */
export interface Write {
  /** The old record and its log are dropped first. */
  deleted: boolean;
  record: { readonly value: unknown; readonly expiresAt: number | undefined } | undefined;
  appended: unknown[];
}

/** Collects writes for a store to commit, so that every store gives `change` the same view. */
export class StagedTransaction implements Transaction {
  readonly writes = new Map<string, Write>();
  readonly now: number;
  readonly tail: readonly unknown[];
  readonly #locked: ReadonlySet<string>;
  readonly #read: ReadonlySet<string>;
  readonly #load: (key: string) => unknown;

  constructor(access: Access, now: number, load: (key: string) => unknown, tail: readonly unknown[]) {
    this.#locked = new Set(access.lock);
    this.#read = new Set(access.read);
    this.#load = load;
    this.now = now;
    this.tail = tail;
  }

  get<Value>(key: string): Value | undefined {
    const write = this.writes.get(key);
    if (write?.record || write?.deleted) return write.record?.value as Value | undefined;
    if (!this.#locked.has(key) && !this.#read.has(key)) throw new Error(`${key} was not declared`);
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
      if (!this.#locked.has(key)) throw new Error(`${key} was not locked`);
      write = { deleted: false, record: undefined, appended: [] };
      this.writes.set(key, write);
    }
    return write;
  }
}
