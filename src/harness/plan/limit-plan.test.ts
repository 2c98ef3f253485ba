import { expect, test } from "vitest";
import { openHarness } from "../open-harness.js";
import { writeDesk } from "../testing/support-desk.js";
import { limitFixtures } from "./limit-plan.js";

test("a run of too many trajectories is refused before it starts", async () => {
  await expect(openHarness(writeDesk(), { repeat: 999_999 })).rejects.toThrow(/limit is 10000000.*\n.*--repeat/);
});

test("a plan is walked no further than its limit", () => {
  function* endless() {
    for (;;) yield { id: "one" };
  }
  expect(() => [...limitFixtures(endless(), "w.yaml", 3)]).toThrow("w.yaml: the workflow gives over 3 fixtures");
  expect([...limitFixtures([1, 2, 3], "w.yaml", 3)]).toEqual([1, 2, 3]);
});
