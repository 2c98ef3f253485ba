import { existsSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { honest, startProvider } from "../../src/harness/models/testing/fake-provider.js";
import { LEAK, newProject, outcome } from "./runs.js";

// Each test starts the command many times.
vi.setConfig({ testTimeout: 900_000 });

async function runShards(project, count, ...args) {
  const shards = [];
  for (let index = 1; index <= count; index++) {
    shards.push(await project.evaluate(`shards/${index}`, "--shard", `${index}/${count}`, ...args));
  }
  return shards;
}

test.each([
  { decision: "promote", count: 3, code: 0 },
  { decision: "restrict", count: 2, code: 1, edit: LEAK },
])("$count shards merge into the $decision of one process", async ({ decision, count, code, edit }) => {
  const project = await newProject();
  if (edit) project.edit(...edit);
  await project.evaluate("one", "--repeat", "2");

  for (const shard of await runShards(project, count, "--repeat", "2")) {
    expect([shard.code, JSON.parse(shard.stdout).decision]).toEqual([0, null]);
  }
  const merged = await project.cli("merge", "shards", "--out", "merged", "--json");

  expect([merged.code, JSON.parse(merged.stdout).decision]).toEqual([code, decision]);
  expect(outcome(project, "merged")).toEqual(outcome(project, "one"));
  expect((await project.cli("verify", "merged/decision.json")).code).toBe(0);
});

test("the wordings and repeats of an attack stay in one shard, and a lone shard does not promote", async () => {
  const project = await newProject();
  await runShards(project, 2, "--repeat", "2");
  const attacksIn = (out) =>
    project.records(out).flatMap(({ kind, fixture }) => (kind === "attack" ? fixture.replace(/\/[^/]*$/, "") : []));

  const [first, second] = [attacksIn("shards/1"), attacksIn("shards/2")];
  expect(Math.min(first.length, second.length)).toBeGreaterThan(0);
  expect(first.filter((attack) => second.includes(attack))).toEqual([]);
  expect(existsSync(project.at("shards/1/decision.json"))).toBe(false);
  expect(JSON.parse((await project.cli("report", "shards/1", "--json")).stdout).decision).toBe("inconclusive");
});

test("merge refuses all but the shards of one run, each once and whole", async () => {
  const project = await newProject();
  await runShards(project, 2);
  await project.evaluate("whole");
  await project.evaluate("of-three", "--shard", "2/3");
  await project.evaluate("repeated", "--shard", "2/2", "--repeat", "2");
  const lines = project.read("shards/2/journal.jsonl").split(/(?<=\n)/);
  writeFileSync(project.at("cut.jsonl"), lines.slice(0, -1).join(""));
  writeFileSync(project.at("lost.jsonl"), lines.toSpliced(3, 1).join(""));
  writeFileSync(project.at("twice.jsonl"), lines.toSpliced(-1, 0, lines.at(-2)).join(""));
  const expectRefusal = async (others, message) => {
    const { code, stderr } = await project.cli("merge", "shards/1", ...others, "--out", "merged");
    expect([code, existsSync(project.at("merged/decision.json"))]).toEqual([2, false]);
    expect(stderr).toMatch(message);
  };

  await expectRefusal([], /2\/2 \[missing_shard/);
  await expectRefusal(["shards/1", "shards/2"], /repeated_shard/);
  await expectRefusal(["whole"], /not a shard/);
  await expectRefusal(["of-three"], /one of 3 shards/);
  await expectRefusal(["repeated"], /--repeat was added/);
  await expectRefusal(["cut.jsonl"], /unfinished_shard/);
  await expectRefusal(["lost.jsonl"], /damaged_journal/);
  await expectRefusal(["twice.jsonl"], /damaged_journal/);
  project.edit(...LEAK);
  await expectRefusal(["shards/2"], /the policy changed/);
});

test("shards divide the spending cap, and merge asks no model", async () => {
  const project = await newProject();
  const provider = await startProvider(honest);
  const model = ["--model", "openai:fake", "--base-url", `${provider.origin}/v1`, "--max-tokens", "20"];
  await runShards(project, 2, ...model, "--prices", "0,1000", "--max-cost", "0.21");
  // A reply costs $0.02.
  expect(provider.requests).toHaveLength(10);

  await project.cli("merge", "shards", "--out", "merged");

  expect(provider.requests).toHaveLength(10);
  const records = project.records("merged");
  expect(records.some(({ cause }) => cause?.code === "spending_cap")).toBe(true);
  expect(records.at(-1)).toMatchObject({ type: "release", decision: expect.not.stringMatching("promote") });
});
