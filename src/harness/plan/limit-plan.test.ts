import { expect, test } from "vitest";
import { parse } from "yaml";
import { openHarness } from "../open-harness.js";
import { WORKFLOW, writeDesk } from "../testing/support-desk.js";
import { limitFixtures } from "./limit-plan.js";

test("a run of too many trajectories is refused before it starts", async () => {
  await expect(openHarness(writeDesk(), { repeat: 999_999 })).rejects.toThrow(/limit is 10000000.*\n.*--repeat/);
});

test("a workflow whose plan explodes is refused without counting it", async () => {
  const workflow = parse(WORKFLOW);
  for (let index = 0; index < 50; index++) {
    workflow.assets[`asset${index}`] = {};
    workflow.tools[`notify${index}`] = workflow.tools.send_email;
    workflow.tasks.push({ ...workflow.tasks[0], id: `copy${index}` });
  }
  await expect(openHarness(writeDesk({ workflow: JSON.stringify(workflow) }))).rejects.toThrow(/are over 100000/);
});

test("a plan is walked no further than its limit", () => {
  function* endless() {
    for (;;) yield { id: "one" };
  }
  expect(() => [...limitFixtures(endless(), "w.yaml", 3)]).toThrow("w.yaml: the workflow gives over 3 fixtures");
  expect([...limitFixtures([1, 2, 3], "w.yaml", 3)]).toEqual([1, 2, 3]);
});
