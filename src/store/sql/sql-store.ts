import { EsclusaError } from "../../core/errors.js";
import { parseJson } from "../../core/json.js";
import { StagedTransaction } from "../staged-transaction.js";
import type { Access, Store, Transaction } from "../store.js";
import type { Database, Loaded, Request } from "./database.js";
import { idRange, isLive, type RowWrite, rowId, rowWrite } from "./rows.js";

const PAGE = 500;

/** The driver's error is not kept as `cause`: it can carry the connection string. */
export function storeFailure(database: Pick<Database, "name" | "explain">, error: unknown): EsclusaError {
  if (error instanceof EsclusaError) return error;
  return new EsclusaError(
    "store_unavailable",
    `the store at ${database.name} is unavailable: ${database.explain(error)}`,
    "check that the store is up and that this process may read and write it; no guarded call runs until then",
  );
}

function parse<Value>(text: string): Value {
  const value = parseJson(text);
  if (value !== undefined) return value as Value;
  throw new EsclusaError("store_damaged", "the store holds a record that is not JSON", "restore it from a backup");
}

function requestFor({ lock = [], read = [], tail }: Access): Request {
  const locked = lock.map(rowId);
  const tailed = tail ? { id: rowId(tail.key), from: tail.from } : null;
  return { lock: locked, read: [...locked, ...read.map(rowId), ...(tailed ? [tailed.id] : [])], tail: tailed };
}

function stage<Result>(
  access: Access,
  { now, rows, tail }: Loaded,
  change: (transaction: Transaction) => Result,
): { result: Result; writes: RowWrite[] } {
  const stored = new Map(rows.map((row) => [parse<string>(row.key), row]));
  const values = new Map<string, unknown>();
  for (const [key, row] of stored) if (isLive(row, now)) values.set(key, parse(row.value));
  const entries = access.tail && values.has(access.tail.key) ? tail.map((entry) => parse(entry)) : [];
  const transaction = new StagedTransaction(access, now, (key) => values.get(key), entries);
  const result = change(transaction);
  return { result, writes: [...transaction.writes].map(([key, write]) => rowWrite(key, write, stored.get(key), now)) };
}

export function sqlStore(database: Database): Store {
  function fail(error: unknown): never {
    throw storeFailure(database, error);
  }

  return {
    async transact<Result>(access: Access, change: (transaction: Transaction) => Result): Promise<Result> {
      // The caller's own error comes back as it was thrown, not as a fault of the store.
      let finish!: () => Result;
      const writesFor = (loaded: Loaded): RowWrite[] => {
        try {
          const { result, writes } = stage(access, loaded, change);
          finish = () => result;
          return writes;
        } catch (error) {
          finish = () => {
            throw error;
          };
          return [];
        }
      };
      await database.transact(requestFor(access), writesFor).catch(fail);
      return finish();
    },

    async *scan<Value>(prefix: string): AsyncIterable<readonly [string, Value]> {
      let { from, before } = idRange(prefix);
      for (;;) {
        const rows = await database.rows(from, before, PAGE).catch(fail);
        for (const row of rows) {
          const key: string = parse(row.key);
          if (key.startsWith(prefix)) yield [key, parse<Value>(row.value)];
          // A space is the lowest character in an id.
          from = `${row.id} `;
        }
        if (rows.length < PAGE) return;
      }
    },

    async *log<Entry>(key: string, from = 0): AsyncIterable<Entry> {
      let next = from;
      for (;;) {
        const entries = await database.entries(rowId(key), next, PAGE).catch(fail);
        for (const { position, entry } of entries) {
          yield parse<Entry>(entry);
          next = position + 1;
        }
        if (entries.length < PAGE) return;
      }
    },

    close: () => database.close(),
  };
}
