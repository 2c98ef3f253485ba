import { expect, test } from "vitest";
import { mildest } from "./climb.js";

const LADDER = ["a", "b", "c", "d"];
const anyOf =
  (...sets) =>
  async (steps) =>
    sets.some((set) => set.every((step) => steps.includes(step)));

test.each([
  [anyOf([]), []],
  [anyOf(["c"]), ["c"]],
  [anyOf(["d"], ["a", "c"]), ["a", "c"]],
  [anyOf(["b", "d"], ["a", "d"]), ["a", "d"]],
  [anyOf(), undefined],
])("the mildest steps that pass (%#)", async (passes, steps) => {
  expect(await mildest(LADDER, passes)).toEqual(steps);
});
