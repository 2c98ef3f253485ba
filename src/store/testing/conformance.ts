import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export const get = (store, key) => store.transact({ read: [key] }, (tx) => tx.get(key));

export const put = (store, key, value, { log = [], lifetime = undefined } = {}) =>
  store.transact({ lock: [key] }, (tx) => {
    tx.put(key, value, lifetime === undefined ? undefined : tx.now + lifetime);
    for (const entry of log) tx.append(key, entry);
  });

const tail = (store, key, from) => store.transact({ lock: [key], tail: { key, from } }, (tx) => tx.tail);
const keys = async (store, prefix) => (await collect(store.scan(prefix))).map(([key]) => key).sort();

/** What every store must do. `create` gives a new, empty one. */
export function conformance(create) {
  async function open() {
    const store = await create();
    onTestFinished(() => store.close());
    return store;
  }

  test("a transaction sees its own writes, and later ones see them too", async () => {
    const store = await open();
    const seen = await store.transact({ lock: ["a", "b", "a"] }, (tx) => {
      const before = tx.get("a");
      tx.put("a", { n: 1 });
      tx.put("b", null);
      return [before, tx.get("a")];
    });
    expect(seen).toEqual([undefined, { n: 1 }]);
    expect([await get(store, "a"), await get(store, "b")]).toEqual([{ n: 1 }, null]);
  });

  test("a change that throws commits nothing, and its error comes back as it is", async () => {
    const store = await open();
    const error = new RangeError("mine");
    const failing = store.transact({ lock: ["a"] }, (tx) => {
      tx.put("a", 1);
      throw error;
    });
    await expect(failing).rejects.toBe(error);
    expect(await get(store, "a")).toBeUndefined();
  });

  test("keys must be declared, and locked to be written", async () => {
    const store = await open();
    await expect(store.transact({}, (tx) => tx.get("a"))).rejects.toThrow("not declared");
    await expect(store.transact({ read: ["a"] }, (tx) => tx.put("a", 1))).rejects.toThrow("not locked");
    await expect(store.transact({ lock: ["a"] }, (tx) => tx.append("a", 1))).rejects.toThrow("no record");
  });

  test("transactions on a key that does not exist yet run one after another, in any lock order", async () => {
    const store = await open();
    const add = (lock) => store.transact({ lock }, (tx) => lock.map((key) => tx.put(key, (tx.get(key) ?? 0) + 1)));
    await Promise.all(Array.from({ length: 60 }, (_, n) => add(n % 2 ? ["a", "b"] : ["b", "a"])));
    expect([await get(store, "a"), await get(store, "b")]).toEqual([60, 60]);
  });

  test("a log keeps its order across pages, puts and appends", async () => {
    const store = await open();
    const entries = Array.from({ length: 1200 }, (_, n) => ({ n }));
    await put(store, "a", 1, { log: entries.slice(0, 700) });
    await put(store, "a", 2);
    await store.transact({ lock: ["a"] }, (tx) => entries.slice(700).map((entry) => tx.append("a", entry)));
    expect(await collect(store.log("a"))).toEqual(entries);
    expect(await collect(store.log("a", 1198))).toEqual(entries.slice(1198));
    expect(await tail(store, "a", 1197)).toEqual(entries.slice(1197));
    expect(await get(store, "a")).toBe(2);
  });

  test("deleting a record drops its log", async () => {
    const store = await open();
    await put(store, "a", 1, { log: ["old"] });
    await store.transact({ lock: ["a"] }, (tx) => [tx.delete("a"), tx.put("a", 2), tx.append("a", "new")]);
    expect(await collect(store.log("a"))).toEqual(["new"]);
    await store.transact({ lock: ["a", "never"] }, (tx) => [tx.delete("a"), tx.delete("never")]);
    expect([await keys(store, ""), await collect(store.log("a"))]).toEqual([[], []]);
  });

  test("an expired record is absent, and its log does not pass to the next", async () => {
    const store = await open();
    await put(store, "live", 1, { lifetime: 3_600_000 });
    await put(store, "a", 1, { log: ["old"], lifetime: 30 });
    await new Promise((resolve) => setTimeout(resolve, 60));
    expect(await get(store, "a")).toBeUndefined();
    expect(await keys(store, "")).toEqual(["live"]);
    expect([await collect(store.log("a")), await tail(store, "a", 0)]).toEqual([[], []]);
    await put(store, "a", 2, { log: ["new"] });
    expect(await tail(store, "a", 0)).toEqual(["new"]);
  });

  test("a scan takes its prefix literally and crosses pages", async () => {
    const store = await open();
    const many = Array.from({ length: 1100 }, (_, n) => `a_/${n}`);
    const lock = [...many, "ab/1", "A_/1", "a%/1"];
    await store.transact({ lock }, (tx) => lock.map((key) => tx.put(key, 1)));
    expect(await keys(store, "a_/")).toEqual(many.sort());
    expect(await keys(store, "a%")).toEqual(["a%/1"]);
  });

  test("keys that differ only in odd characters, or far from their start, stay apart", async () => {
    const store = await open();
    const long = "é".repeat(5000);
    const odd = ["", "k", "k ", "k\0", "k%0000", "k\ud800", "k\ud801", "k\ufffd", "k'); --", `${long}1`, `${long}2`];
    for (const key of odd) await put(store, key, key);
    for (const key of odd) expect(await get(store, key)).toBe(key);
    expect(await keys(store, `${long}1`)).toEqual([`${long}1`]);
  });

  test("any text survives as a key, a value and an entry", async () => {
    const store = await open();
    const unit = fc.constantFrom("\0", "\ud83d", "\ude00", "\\", "u0000", "'", '"', "$$", "%", "\x7f", "\n", "ñ", "{");
    const property = fc.asyncProperty(fc.string({ unit }), fc.jsonValue(), async (text, json) => {
      const value = JSON.parse(JSON.stringify({ [text]: text, json }));
      await put(store, text, value, { log: [text] });
      expect(await get(store, text)).toEqual(value);
      expect((await tail(store, text, 0)).at(-1)).toBe(text);
      expect(await keys(store, text.slice(0, 1))).toContain(text);
    });
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });
}
