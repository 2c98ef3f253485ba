/**
 * Keyed JSON records. Each record may have an append-only log, which is locked, expires and is deleted with it.
 * Values are immutable: callers never change one that they read or wrote.
 */
export interface Store {
  /**
   * Reads the records that `access` names, calls `change`, and commits what it wrote: all of it or, if it throws,
   * none. Transactions that lock a common key run one after another, in every process, even when no record has that
   * key yet. `change` is synchronous and runs once. The commit is durable before the promise resolves.
   */
  transact<Result>(access: Access, change: (transaction: Transaction) => Result): Promise<Result>;
  /** The live records whose key starts with `prefix`, in no fixed order. */
  scan<Value>(prefix: string): AsyncIterable<readonly [key: string, value: Value]>;
  /** The log of `key` in order, from its entry number `from` (the first is 0). */
  log<Entry>(key: string, from?: number): AsyncIterable<Entry>;
  close(): Promise<void>;
}

export interface Access {
  /** Keys that `change` may read and write. */
  readonly lock?: readonly string[];
  /** Keys that it may only read. They are read after the locks are held. */
  readonly read?: readonly string[];
  /** One locked key whose log it needs, from entry number `from`. */
  readonly tail?: { readonly key: string; readonly from: number };
}

export interface Transaction {
  /** Milliseconds since the epoch, by the store's clock. */
  readonly now: number;
  /** The entries that `Access.tail` asked for. */
  readonly tail: readonly unknown[];
  /** The value, with this transaction's own writes. An expired record is absent, and so is its log. */
  get<Value>(key: string): Value | undefined;
  put(key: string, value: unknown, expiresAt?: number): void;
  delete(key: string): void;
  /** Adds to the log of a record that exists or was put in this transaction. */
  append(key: string, entry: unknown): void;
}
