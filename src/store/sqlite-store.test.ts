import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { tempDir } from "../../test/support/run-cli.js";
import { runSqlite } from "../../test/support/sqlite.js";
import { sqliteStore } from "./sqlite-store.js";
import { conformance, get, put } from "./testing/conformance.js";
import { durability } from "./testing/durability.js";

const place = () => join(tempDir(), "guard.db");

conformance(() => sqliteStore(place()));
durability(place, runSqlite);

test("the file is its owner's alone", async () => {
  const path = place();
  await sqliteStore(path).close();
  expect(statSync(path).mode & 0o077).toBe(0);
});

test("a file that is no database is refused at once", () => {
  const path = place();
  writeFileSync(path, "version: 1\nuser: trusted\n");
  expect(() => sqliteStore(path)).toThrow("file is not a database");
});

test("a file removed under a running process fails its transactions", async () => {
  const path = place();
  const store = sqliteStore(path);
  rmSync(path);
  await expect(put(store, "a", 1)).rejects.toThrow("removed or replaced");
  await store.close();
});

test("a writer waits for another without blocking the event loop, but not for ever", async () => {
  const path = place();
  const [patient, hasty] = [sqliteStore(path), sqliteStore(path, { timeout: 20 })];
  const other = new Sqlite(path).exec("BEGIN IMMEDIATE");
  const waiting = put(patient, "a", 1);
  await expect(put(hasty, "a", 2)).rejects.toThrow("database is locked");
  other.close();
  await waiting;
  expect(await get(hasty, "a")).toBe(1);
  await Promise.all([patient.close(), hasty.close()]);
});
