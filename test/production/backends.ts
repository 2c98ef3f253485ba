import { renameSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { runSql, startPostgres } from "../support/postgres.js";
import { tempDir } from "../support/run-cli.js";
import { runSqlite } from "../support/sqlite.js";

export const sqlite = {
  place: () => join(tempDir(), "guard.db"),
  sql: runSqlite,
  down: (path) => renameSync(path, `${path}.away`),
  up: (path) => renameSync(`${path}.away`, path),
  /** Makes every write to a log fail, as a full disk would. */
  failAppends: "CREATE TRIGGER fail BEFORE INSERT ON esclusa_entries BEGIN SELECT RAISE(ABORT, 'no room'); END",
};

/** Runs a cluster for as long as the calling file's tests. */
export function postgres() {
  let cluster: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    cluster = await startPostgres();
  });
  afterAll(() => cluster?.remove());
  return {
    place: () => cluster.newDatabase(),
    sql: runSql,
    down: () => cluster.stop(),
    up: () => cluster.start(),
    failAppends: 'ALTER TABLE esclusa_entries ADD CONSTRAINT "no room" CHECK (false) NOT VALID',
  };
}
