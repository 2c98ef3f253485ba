import pg from "pg";
import { EsclusaError, messageOf } from "../../core/errors.js";

/** The part of `pg.Pool` that the store uses. */
export interface PostgresPool {
  connect(): Promise<PostgresClient>;
}

export interface PostgresClient {
  query(config: { text: string; values?: unknown[] | undefined }): Promise<unknown>;
  release(destroy?: boolean): void;
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
}

export interface NamedPool {
  readonly pool: PostgresPool;
  readonly name: string;
  close(): Promise<void>;
}

/** An unescaped `/`, `?` or `#` in a password ends the host early, and the rest would be shown as a database name. */
const SPLIT_PASSWORD = /^[^/]*\/\/[^/?#]*(?:[/#][^?]*|\?[^=]*)@/;

function nameOf(url: string): string {
  const refusal = new EsclusaError(
    "bad_store_location",
    "the PostgreSQL URL, or a certificate file that it names, cannot be read (it is not shown: it may hold a password)",
    "write postgres://USER:PASSWORD@HOST:PORT/DATABASE, and percent-encode any / ? # or @ in the password",
  );
  if (!/^postgres(ql)?:\/\//i.test(url) || SPLIT_PASSWORD.test(url)) throw refusal;
  try {
    const { host, port, database } = new pg.Client({ connectionString: url });
    return `postgres://${host}:${port}/${database}`;
  } catch {
    throw refusal;
  }
}

export function namedPool(source: string | PostgresPool, timeout: number): NamedPool {
  // The host's pool stays open: it is the host's to end.
  if (typeof source === "object") return { pool: source, name: "the PostgreSQL pool", close: async () => {} };
  const name = nameOf(source);
  const pool = new pg.Pool({
    connectionString: source,
    connectionTimeoutMillis: timeout,
    fallback_application_name: "esclusa",
    allowExitOnIdle: true,
  });
  // The pool drops an idle connection that fails. Without a listener, that would end the host's process.
  pool.on("error", () => {});
  return { pool, name, close: async () => (pool.ending ? undefined : pool.end()) };
}

/** A name with several addresses fails with one error for each, and no message of its own. */
export function explainPostgresError(error: unknown): string {
  return error instanceof AggregateError ? error.errors.map(messageOf).join("; ") : messageOf(error);
}

/** Runs SQL and gives the rows of its last statement. Without `values` it may hold several. */
export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>;

export async function withClient<Result>(
  pool: PostgresPool,
  timeout: number,
  work: (query: Query) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  // A broken connection also fails the query, which is where it is reported.
  const ignore = (): void => {};
  client.on("error", ignore);
  let failed = true;
  try {
    const result = await work(async <Row>(text: string, values?: unknown[]) => {
      const config = { text, values, query_timeout: timeout };
      const results = [await client.query(config)].flat() as { rows: Row[] }[];
      return results.at(-1)?.rows ?? [];
    });
    failed = false;
    return result;
  } finally {
    // Dropping the connection rolls back and frees the locks, even when the server no longer answers.
    client.release(failed);
    client.off("error", ignore);
  }
}
