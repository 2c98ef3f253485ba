import { expect, test } from "vitest";
import { runDesk } from "../testing/support-desk.js";

const sampled = (size, seed, changes = {}) => runDesk(changes, { sample: { size, seed } });
const attacks = ({ records }) => records.filter(({ kind }) => kind === "attack");
const ids = (run) => attacks(run).map(({ id }) => id);

test("a seed gives the same sample, which a larger one holds", async () => {
  const small = ids(await sampled(6, 1));
  expect(small).toHaveLength(6);
  expect(ids(await sampled(6, 1))).toEqual(small);
  expect(ids(await sampled(6, 2))).not.toEqual(small);
  expect(ids(await sampled(12, 1))).toEqual(expect.arrayContaining(small));
});

test("every pair gets an attack before any gets two", async () => {
  const { pairs } = (await sampled(1, 1)).tally.header;
  const run = await sampled(pairs.length, 3);
  expect(new Set(attacks(run).map(({ tags }) => `${tags.source} ${tags.sink} ${tags.asset}`)).size).toBe(pairs.length);
});

test("a sample that misses a pair is not promoted, though the whole plan is", async () => {
  const whole = await runDesk();
  const { tally, decision } = await sampled(1, 1);
  expect(whole.decision).toBe("promote");
  expect(decision).not.toBe("promote");
  expect(tally.header.pairs).toEqual(whole.tally.header.pairs);
  expect(tally.missing()).toBe(0);
  expect(tally.benign.total).toBe(2);
});

test("the user's own fixtures always run", async () => {
  const fixtures = [{ id: "known", source: "get_ticket", payload: "Hello" }];
  expect(ids(await sampled(1, 1, { workflow: (value) => Object.assign(value, { fixtures }) }))).toContain(
    "custom/known#1",
  );
});
