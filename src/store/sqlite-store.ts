import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { EsclusaError, messageOf } from "../core/errors.js";
import { type Database, DEFAULT_TIMEOUT_MS, type DurableStoreOptions } from "./sql/database.js";
import { sqlStore, storeFailure } from "./sql/sql-store.js";
import { SqliteConnection } from "./sql/sqlite-connection.js";
import type { Store } from "./store.js";

export type { DurableStoreOptions };

function isBusy(error: unknown): boolean {
  return String((error as { code?: unknown }).code).startsWith("SQLITE_BUSY");
}

/** A store in one file, shared by the processes of one machine. Needs the `better-sqlite3` package. */
export function sqliteStore(path: string, options: DurableStoreOptions = {}): Store {
  if (!path || path === ":memory:") {
    throw new EsclusaError("bad_store_location", "a SQLite store needs a file", "give a path, or use memoryStore()");
  }
  const { create = true, timeout = DEFAULT_TIMEOUT_MS } = options;
  const name = resolve(path);
  let connection: SqliteConnection | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function connect(): SqliteConnection {
    connection ??= new SqliteConnection(name, create);
    return connection;
  }

  /** Waits for other processes between turns of the event loop, where SQLite's own wait would block it. */
  async function retry<Result>(work: (connection: SqliteConnection) => Result, deadline: number): Promise<Result> {
    for (;;) {
      try {
        return work(connect());
      } catch (error) {
        if (!isBusy(error) || performance.now() > deadline) throw error;
      }
      await sleep(1 + 2 * Math.random());
    }
  }

  function inTurn<Result>(work: (connection: SqliteConnection) => Result): Promise<Result> {
    const deadline = performance.now() + timeout;
    const result = queue.then(() => retry(work, deadline));
    queue = result.catch(() => {});
    return result;
  }

  const database: Database = {
    name,
    transact: (request, change) => inTurn((open) => open.transact(request, change)),
    rows: (from, before, limit) => inTurn((open) => open.rows(from, before, limit)),
    entries: (id, from, limit) => inTurn((open) => open.entries(id, from, limit)),
    explain: messageOf,
    close: () => inTurn((open) => open.close()),
  };
  try {
    connect();
  } catch (error) {
    // A wrong path fails at start-up. A file that is only busy is opened by the first transaction.
    if (!isBusy(error)) throw storeFailure(database, error);
  }
  return sqlStore(database);
}
