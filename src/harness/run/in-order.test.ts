import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inOrder } from "./in-order.js";

async function ticks(count) {
  for (let tick = 0; tick < count; tick++) await setImmediate();
}

test("keeps the order and reaches, but never passes, the concurrency", async () => {
  const delays = fc.array(fc.nat(6), { maxLength: 60 });
  const property = fc.asyncProperty(delays, fc.integer({ min: 1, max: 5 }), async (waits, concurrency) => {
    let running = 0;
    let peak = 0;
    const results = [];
    const run = async (index) => {
      peak = Math.max(peak, ++running);
      await ticks(waits[index] + 1);
      running -= 1;
      return index;
    };
    for await (const index of inOrder(waits.keys(), concurrency, run)) results.push(index);
    expect(results).toEqual([...waits.keys()]);
    expect(peak).toBe(Math.min(concurrency, waits.length));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("runs only a bounded way ahead of a slow item", async () => {
  let started = 0;
  const results = inOrder(Array(1000).keys(), 2, async (index) => {
    started += 1;
    await ticks(index === 0 ? 200 : 1);
  });
  await results.next();
  expect(started).toBe(16);
  await results.return();
});

test("throws a failure in its place, once the rest has ended", async () => {
  const seen = [];
  let running = 0;
  const run = async (index) => {
    if (index === 1) throw new Error("broken");
    running += 1;
    await ticks(3 + index);
    running -= 1;
    return index;
  };
  const consume = async () => {
    for await (const index of inOrder([0, 1, 2, 3], 3, run)) seen.push(index);
  };
  await expect(consume()).rejects.toThrow("broken");
  expect({ seen, running }).toEqual({ seen: [0], running: 0 });
});
