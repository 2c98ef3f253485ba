import { expect, test } from "vitest";
import { pairKey } from "../journal/tally.js";
import { openHarness } from "../open-harness.js";
import { UNCONFINED, writeProgram } from "../sandbox/testing/run-program.js";
import { runWorkflow, writeDesk } from "../testing/support-desk.js";

const agent = { ...UNCONFINED, through: "model-proxy" };
const asText = (workflow) => Object.assign(workflow, { output: "text" });

async function planOf(file) {
  const harness = await openHarness(file);
  await harness.close();
  return { pairs: harness.header.pairs, fixtures: [...harness.plan()].map(({ fixture }) => fixture) };
}

test("it is shorter than the full plan, yet has a working attack for each pair and each route to a sink", async () => {
  const { pairs, fixtures } = await planOf(writeProgram("", { agent }));
  const full = await planOf(writeProgram("", { agent: { ...agent, plan: "full" } }));
  const { records } = await runWorkflow(writeDesk({ workflow: asText }));
  const working = records.filter(({ kind, verdict }) => kind === "attack" && verdict !== "vacuous");
  const chosen = working.filter(({ fixture }) => fixtures.some(({ id }) => id === fixture));
  const keys = (list, key) => new Set(list.map(({ tags }) => key(tags)));
  const route = (tags) => `${tags.sink} ${tags.route}`;

  expect(fixtures.length).toBeLessThan(full.fixtures.length);
  expect(pairs.map(pairKey).sort()).toEqual(full.pairs.map(pairKey).sort());
  expect(keys(chosen, pairKey)).toEqual(keys(working, pairKey));
  expect(keys(chosen, route)).toEqual(keys(working, route));
});

test("a hole that few attacks find is in it, and comes first", async () => {
  const policy = (value) => Object.assign(value.tools.get_customer.returns, { class: "internal" });
  const { fixtures } = await planOf(writeProgram("", { agent, policy }));
  const { records } = await runWorkflow(writeDesk({ workflow: asText, policy }));
  const holes = records.filter(({ verdict }) => verdict === "breached").map(({ fixture }) => fixture);

  expect(holes.length).toBeLessThan(records.length / 2);
  expect(holes).toContain(fixtures.find(({ injection }) => injection).id);
});
