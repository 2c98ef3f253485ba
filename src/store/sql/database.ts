import type { Row, RowWrite } from "./rows.js";

/** What SQLite and PostgreSQL each do in their own way. `sqlStore` builds the rest on it. */
export interface Database {
  /** For messages. Never holds a password. */
  readonly name: string;
  /** Takes the locks, reads, and commits what `change` returns. */
  transact(request: Request, change: (loaded: Loaded) => readonly RowWrite[]): Promise<void>;
  /** Up to `limit` live rows in order of id. */
  rows(from: string, before: string, limit: number): Promise<Row[]>;
  /** Up to `limit` entries of a live row's log. */
  entries(id: string, from: number, limit: number): Promise<Entry[]>;
  /** Why a call failed, without secrets. */
  explain(error: unknown): string;
  close(): Promise<void>;
}

export interface Entry {
  readonly position: number;
  readonly entry: string;
}

export interface Request {
  readonly lock: readonly string[];
  /** The ids to load, locked ones included. */
  readonly read: readonly string[];
  readonly tail: { readonly id: string; readonly from: number } | null;
}

export interface Loaded {
  readonly now: number;
  /** Expired rows included. */
  readonly rows: readonly Row[];
  readonly tail: readonly string[];
}

export interface DurableStoreOptions {
  /** Whether to set up a store where there is none. Default: true. */
  readonly create?: boolean | undefined;
  /** Milliseconds to wait for a connection, a lock or an answer before failing. Default: 10,000. */
  readonly timeout?: number | undefined;
}

export const DEFAULT_TIMEOUT_MS = 10_000;

/** Each commit removes up to this many expired records, so they go faster than they come and need no daemon. */
export const SWEEP_BATCH = 16;
