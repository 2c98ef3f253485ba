import { expect, test } from "vitest";
import { openStore } from "../open-store.js";
import { collect, get, put } from "./conformance.js";

/** What a durable store must do as well. `place` gives an unused location; `sql` runs a statement behind its back. */
export function durability(place, sql) {
  test("records outlive the process's connection", async () => {
    const location = await place();
    const first = await openStore(location, { create: true });
    await put(first, "a", { n: 1 }, { log: ["x"] });
    await first.close();
    await expect(get(first, "a")).rejects.toMatchObject({ code: "store_unavailable" });
    const second = await openStore(location);
    expect([await get(second, "a"), await collect(second.log("a"))]).toEqual([{ n: 1 }, ["x"]]);
    await second.close();
  });

  test("a store is not created unless that is asked for", async () => {
    const location = await place();
    await expect(openStore(location)).rejects.toMatchObject({ code: "store_not_found" });
    await expect(openStore(location)).rejects.toMatchObject({ code: "store_not_found" });
  });

  test("several servers may set up one store at once", async () => {
    const location = await place();
    const stores = await Promise.all([1, 2, 3, 4].map(() => openStore(location, { create: true })));
    await Promise.all(stores.map((store) => store.close()));
    expect(await sql(location, "SELECT version FROM esclusa_format")).toEqual([{ version: 1 }]);
  });

  test("a newer format is refused, also by a process that is already running", async () => {
    const location = await place();
    const store = await openStore(location, { create: true });
    await sql(location, "UPDATE esclusa_format SET version = 99 RETURNING version");
    await expect(put(store, "a", 1)).rejects.toMatchObject({ code: "store_too_new" });
    await expect(openStore(location)).rejects.toThrow(/has format 99.*\n.*upgrade esclusa/);
    await store.close();
  });

  test("expired records and their logs are swept by later writes", async () => {
    const location = await place();
    const store = await openStore(location, { create: true });
    const lock = Array.from({ length: 40 }, (_, n) => `old/${n}`);
    await store.transact({ lock }, (tx) => lock.map((key) => [tx.put(key, 1, tx.now - 1), tx.append(key, 1)]));
    for (let n = 0; n < 3; n++) await put(store, "kept", n);
    expect(await sql(location, "SELECT id FROM esclusa_records UNION ALL SELECT id FROM esclusa_entries")).toEqual([
      { id: "kept" },
    ]);
    await store.close();
  });
}
