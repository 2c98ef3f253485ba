import { DEFAULT_TIMEOUT_MS, type DurableStoreOptions, type Loaded, SWEEP_BATCH } from "./sql/database.js";
import { refuseNewerFormat, upgradeScript } from "./sql/format.js";
import { explainPostgresError, namedPool, type PostgresPool, type Query, withClient } from "./sql/postgres-pool.js";
import { POSTGRES_MIGRATIONS } from "./sql/postgres-schema.js";
import type { Row } from "./sql/rows.js";
import { sqlStore } from "./sql/sql-store.js";
import type { Store } from "./store.js";

export type { DurableStoreOptions, PostgresPool };

/** Whatever the database's default: at a stricter level, reads would date from before the wait for a lock. */
const BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED;";
const LIVE = "(expires_at IS NULL OR expires_at > esclusa_now())";
const ROWS = `SELECT id, key, value, expires_at AS "expiresAt", log_length::float8 AS "logLength" FROM esclusa_records
              WHERE id >= $1 AND id < $2 AND ${LIVE} ORDER BY id LIMIT $3`;
const ENTRIES = `SELECT position::float8 AS position, entry FROM esclusa_entries e
                 WHERE id = $1 AND e.position >= $2 AND EXISTS (SELECT FROM esclusa_records WHERE id = $1 AND ${LIVE})
                 ORDER BY e.position LIMIT $3`;

/** Statements that share a round trip take no parameters. Base64 has no character that could end the literal. */
function jsonLiteral(value: unknown): string {
  return `convert_from(decode('${Buffer.from(JSON.stringify(value)).toString("base64")}', 'base64'), 'UTF8')::json`;
}

async function migrate(query: Query, name: string, create: boolean): Promise<void> {
  const script = async (): Promise<string> => {
    const tables = await query("SELECT FROM pg_class WHERE relname = 'esclusa_format' AND pg_table_is_visible(oid)");
    const [format] = tables.length > 0 ? await query<{ version: number }>("SELECT version FROM esclusa_format") : [];
    return upgradeScript(name, format?.version ?? 0, POSTGRES_MIGRATIONS, create);
  };
  if ((await script()) === "") return;
  // Asked again under a lock: another server may be migrating too.
  await query(`${BEGIN} SELECT pg_advisory_xact_lock(hashtextextended('esclusa_format', 1))`);
  await query(`${await script()} COMMIT`);
}

/** A store shared by any number of servers, from a URL or the host's own `pg.Pool`. Needs the `pg` package. */
export function postgresStore(source: string | PostgresPool, options: DurableStoreOptions = {}): Store {
  const { create = true, timeout = DEFAULT_TIMEOUT_MS } = options;
  const { pool, name, close } = namedPool(source, timeout);
  let migrated: Promise<void> | undefined;

  async function connected<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    migrated ??= withClient(pool, timeout, (query) => migrate(query, name, create)).catch((error: unknown) => {
      migrated = undefined;
      throw error;
    });
    await migrated;
    return withClient(pool, timeout, work);
  }

  return sqlStore({
    name,
    transact: (request, change) =>
      connected(async (query) => {
        const locks = request.lock.length > 0;
        const read = `SELECT esclusa_read(${jsonLiteral(request)}, ${Math.ceil(timeout)}) AS loaded`;
        const [row] = await query<{ loaded: string }>(locks ? BEGIN + read : read);
        const loaded: Loaded & { format: number } = JSON.parse(String(row?.loaded));
        refuseNewerFormat(name, loaded.format, POSTGRES_MIGRATIONS);
        const writes = change(loaded);
        if (writes.length > 0) await query(`SELECT esclusa_write(${jsonLiteral(writes)}, ${SWEEP_BATCH}); COMMIT`);
        else if (locks) await query("ROLLBACK");
      }),
    rows: (from, before, limit) => connected((query) => query<Row>(ROWS, [from, before, limit])),
    entries: (id, from, limit) => connected((query) => query(ENTRIES, [id, from, limit])),
    explain: explainPostgresError,
    close,
  });
}
