import { expect, test } from "vitest";
import { fetchControl } from "../../guard/control/control.js";
import { generateKeys } from "../../policy/record/signature.js";
import { memoryStore } from "../../store/memory-store.js";
import { abortRollout, resumeService, rollBack, startRollout } from "../index.js";
import { BY, GOOD, LEAK, LOOSE, openDesk, recordFor, TO_COLLEAGUE, TO_FREEMAIL, tracesOf } from "../testing/desk.js";

const failed = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ name, detail }) => `${name}: ${detail}`);
const stagesOf = async (store) => (await fetchControl(store)).rollout.releases.map(({ stage }) => stage);

test("no stage can be skipped or entered without its evidence, and a repeated step moves once", async () => {
  const { store, advance, rollOut } = openDesk();
  await expect(advance("staging")).rejects.toThrow("no_rollout");
  await rollOut(LOOSE, "replay");
  for (const to of ["canary", "cohort", "everyone"]) {
    await expect(advance(to, { record: recordFor(LOOSE) })).rejects.toThrow("wrong_stage");
  }
  await expect(advance("staging")).rejects.toThrow("evidence_missing");
  const traces = tracesOf(["read_inbox", {}]);
  await Promise.all([advance("staging", { traces }), advance("staging", { traces })]);
  await advance("staging");
  await expect(advance("canary")).rejects.toThrow("evidence_missing");
  await expect(startRollout(store, { ...BY, policy: GOOD })).rejects.toThrow("rollout_in_progress");
  expect(await stagesOf(store)).toEqual(["staging"]);
});

test.each([
  [[], "replayed calls: 0 of the 1"],
  [[["read_inbox", {}], TO_FREEMAIL], "held calls: 1 of 2"],
])("a replay of %j is not enough", async (calls, why) => {
  const { store, advance, rollOut } = openDesk();
  await rollOut(GOOD, "replay");
  expect(failed(await advance("staging", { traces: tracesOf(...calls) }))).toEqual([expect.stringContaining(why)]);
  expect(await stagesOf(store)).toEqual(["replay"]);
});

const otherModel = { ...recordFor(LOOSE).bundle, model: { name: "model-z" } };

test.each([
  ["another policy", { record: recordFor(GOOD) }],
  ["is reject", { record: recordFor(LOOSE, { decision: "reject" }) }],
  ["not a full one", { record: recordFor(LOOSE, { partial: ["a sample"] }) }],
  ["has passed", { record: recordFor(LOOSE, { review: "2020-01-01" }) }],
  ["model-z", { record: recordFor(LOOSE, { bundle: otherModel }) }],
  ["not signed", { record: recordFor(LOOSE), keys: [generateKeys().publicKey] }],
])("a record is refused for: %s", async (why, evidence) => {
  const { store, advance, rollOut } = openDesk();
  await rollOut(LOOSE, "staging", { model: "model-a" });
  expect(failed(await advance("canary", evidence))).toEqual([expect.stringContaining(why)]);
  expect(await stagesOf(store)).toEqual(["staging"]);
});

test("after an incident, traffic waits for resuming and for a new evaluation", async () => {
  const { store, advance, rollOut } = openDesk();
  const record = recordFor(LOOSE, { decidedAt: "2020-01-01T00:00:00Z" });
  await rollOut(LOOSE, "everyone", { record });
  await rollBack(store, BY);
  await rollOut(LOOSE, "staging");
  await expect(advance("canary", { record })).rejects.toThrow("incident_open");
  await resumeService(store, BY);
  expect(failed(await advance("canary", { record }))).toEqual([expect.stringContaining("before incident 1")]);
  expect((await advance("canary", { record: recordFor(LOOSE) })).stage).toBe("canary");
});

test("only the release's own traffic in its present stage counts, and only after the soak", async () => {
  let now = Date.now();
  const { chat, advance, rollOut } = openDesk({ store: memoryStore({ now: () => now }) });
  await rollOut(LOOSE, "canary", { criteria: { calls: 1, soak: "1h" } });
  await chat("outside the cohort");
  expect(failed(await advance("cohort"))).toEqual([
    "allowed calls: 0 of the 1 needed",
    "time in stage: 0s of the 1h needed",
  ]);
  expect(await (await chat()).reason(...TO_COLLEAGUE)).toBe("stage_read_only");
  now += 3_600_000;
  expect((await advance("cohort")).stage).toBe("cohort");
  now += 3_600_000;
  expect(failed(await advance("everyone"))).toEqual(["allowed calls: 0 of the 1 needed"]);
});

test("a canary at a sink blocks the next step, though no monitor has run", async () => {
  const { chat, advance, rollOut, plant } = openDesk();
  await rollOut(LOOSE, "cohort", { criteria: { calls: 1, soak: "0s", maxHeld: 100 } });
  await plant();
  await (await chat()).call(...LEAK);
  expect(failed(await advance("everyone"))).toEqual(["critical events: 1; there may be none"]);
});

test("aborting gives the cohort back to the last good release", async () => {
  const { store, chat, rollOut } = openDesk();
  await rollOut(GOOD);
  await rollOut(LOOSE, "cohort");
  const ana = await chat();
  expect(await ana.reason(...TO_FREEMAIL)).toBe("allowed");
  await abortRollout(store, BY);
  expect([await ana.reason(...TO_FREEMAIL), await ana.reason(...TO_COLLEAGUE)]).toEqual(["unknown_target", "allowed"]);
  await expect(abortRollout(store, BY)).rejects.toThrow("no_rollout");
});

test.each([
  { cohort: { percent: 100 } },
  { cohort: { percent: 0 } },
  { cohort: { sinks: ["mail"] } },
  { criteria: { calls: 0 } },
])("the plan %j is refused", async (plan) => {
  await expect(startRollout(memoryStore(), { ...BY, policy: GOOD, ...plan })).rejects.toThrow("invalid_value");
});
