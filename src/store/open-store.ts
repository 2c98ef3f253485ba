import { fileURLToPath } from "node:url";
import { EsclusaError } from "../core/errors.js";
import { missingPeer } from "../core/missing-peer.js";
import type { DurableStoreOptions } from "./sql/database.js";
import type { Store } from "./store.js";

/** Another database's URL, a mistyped one or a `key=value` string. As a path, errors would show its password. */
const CONNECTION_STRING = /^[a-z][a-z\d+.-]+:|:\/\/|:[^/\\]*@|\b(?:password|host|dbname)\s*=/i;

function sqlitePath(location: string): string {
  const path = location.startsWith("file:///") ? fileURLToPath(location) : location.replace(/^sqlite:(\/\/)?/i, "");
  if (!CONNECTION_STRING.test(path)) return path;
  throw new EsclusaError(
    "bad_store_location",
    "the store's location is neither a file nor a PostgreSQL URL (it is not shown: it may hold a password)",
    "give a file path, sqlite:PATH or postgres://USER:PASSWORD@HOST:PORT/DATABASE",
  );
}

/**
 * Opens the store at a file path, `sqlite:PATH` or `postgres://` URL, and checks that it answers.
 * Unless `create` is set it must exist already: a kill switch in a new, empty store would stop nothing.
 */
export async function openStore(location: string, options: DurableStoreOptions = {}): Promise<Store> {
  const settings = { ...options, create: options.create ?? false };
  const where = location.trim();
  let store: Store;
  if (/^postgres(ql)?:/i.test(where)) {
    const { postgresStore } = await import("./postgres-store.js").catch(missingPeer("this store", "pg"));
    store = postgresStore(where, settings);
  } else {
    const path = sqlitePath(where);
    const { sqliteStore } = await import("./sqlite-store.js").catch(missingPeer("this store", "better-sqlite3"));
    store = sqliteStore(path, settings);
  }
  try {
    await store.transact({}, () => {});
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}
