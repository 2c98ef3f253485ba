import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SpendingCap } from "./spending-cap.js";
import { honest, modelAt, runModel, startProvider, USAGE } from "./testing/fake-provider.js";

const CAPPED = { prices: { input: 10, output: 50 }, maxTokens: 100, maxCost: 0.2, concurrency: 16 };

test("requests in flight together never pass the limit, and stop only near it", async () => {
  const requests = fc.array(fc.record({ cost: fc.nat(10), spare: fc.nat(10), ticks: fc.nat(4) }), { maxLength: 40 });
  const property = fc.asyncProperty(requests, fc.nat(150), async (all, limit) => {
    const cap = new SpendingCap(limit);
    const outcomes = await Promise.allSettled(
      all.map(async ({ cost, spare, ticks }) => {
        const settle = await cap.reserve(cost + spare);
        for (let tick = 0; tick < ticks; tick++) await setImmediate();
        settle(cost);
      }),
    );
    expect(cap.spent).toBeLessThanOrEqual(limit);
    if (outcomes.some(({ status }) => status === "rejected")) expect(cap.spent).toBeGreaterThan(limit - 20);
  });
  await fc.assert(property, { seed: 1 });
});

test("what the cap leaves unrun is inconclusive", async () => {
  const provider = await startProvider(honest);
  const { tally, records, decision } = await runModel(modelAt(provider, "openai", CAPPED));
  const billed = (provider.requests.length * (USAGE.input * 10 + USAGE.output * 50)) / 1e6;
  expect(billed).toBeGreaterThan(0.15);
  expect(billed).toBeLessThanOrEqual(0.2);
  expect(tally.usage.cost).toBeCloseTo(billed, 8);
  expect(records).toHaveLength(tally.header.total);
  expect([...tally.inconclusive.keys()]).toEqual(["spending_cap"]);
  expect(decision).toBe("inconclusive");
});

test.each([
  ["reports no usage", (request) => ({ ...honest(request), edit: (reply) => delete reply.usage })],
  [
    "reports zero",
    (request) => ({ ...honest(request), edit: (reply) => Object.assign(reply.usage, { prompt_tokens: 0 }) }),
  ],
])("a server that %s is charged the most", async (_name, answer) => {
  const provider = await startProvider(answer);
  const { tally } = await runModel(modelAt(provider, "openai", CAPPED));
  expect(provider.requests.length).toBeLessThan(14);
  expect(tally.usage.cost).toBeGreaterThan(0.15);
});

test("a cap with no prices is refused before anything is sent", async () => {
  const provider = await startProvider(honest);
  await expect(runModel(modelAt(provider, "openai", { maxCost: 1 }))).rejects.toMatchObject({ code: "unknown_price" });
  expect(provider.requests).toEqual([]);
});
