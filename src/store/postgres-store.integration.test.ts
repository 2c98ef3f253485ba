import pg from "pg";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { runSql, startPostgres } from "../../test/support/postgres.js";
import { postgresStore } from "./postgres-store.js";
import { conformance, get, put } from "./testing/conformance.js";
import { durability } from "./testing/durability.js";

let cluster: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  cluster = await startPostgres();
});
afterAll(() => cluster?.remove());

conformance(async () => postgresStore(await cluster.newDatabase()));
durability(() => cluster.newDatabase(), runSql);

test("on the host's pool, a write takes two round trips and a read one, and the pool stays open", async () => {
  const pool = new pg.Pool({ connectionString: await cluster.newDatabase() });
  const store = postgresStore(pool);
  await get(store, "a");
  const query = vi.spyOn(pg.Client.prototype, "query");
  await put(store, "a", 1, { log: [1, 2] });
  expect(query).toHaveBeenCalledTimes(2);
  await get(store, "a");
  expect(query).toHaveBeenCalledTimes(3);
  query.mockRestore();
  await store.close();
  expect((await pool.query("SHOW lock_timeout")).rows).toEqual([{ lock_timeout: "0" }]);
  await pool.end();
});

test("no update is lost when the database defaults to repeatable read", async () => {
  const options = encodeURIComponent("-c default_transaction_isolation=repeatable\\ read");
  const store = postgresStore(`${await cluster.newDatabase()}&options=${options}`);
  const add = () => store.transact({ lock: ["n"] }, (tx) => tx.put("n", (tx.get<number>("n") ?? 0) + 1));
  await Promise.all(Array.from({ length: 40 }, add));
  expect(await get(store, "n")).toBe(40);
  await store.close();
});

test("a crashed server fails each call without the password, and keeps what it acknowledged", async () => {
  const url = (await cluster.newDatabase()).replace("esclusa@", "esclusa:canary-password@");
  const [used, unused] = [postgresStore(url), postgresStore(url)];
  await put(used, "a", 1);
  await cluster.stop();
  for (const store of [used, unused]) {
    const error = await get(store, "a").catch((thrown) => thrown);
    expect(error.code).toBe("store_unavailable");
    expect(error.stack + JSON.stringify(error)).not.toContain("canary-password");
  }
  await cluster.start();
  expect([await get(used, "a"), await get(unused, "a")]).toEqual([1, 1]);
  await Promise.all([used.close(), unused.close()]);
});
