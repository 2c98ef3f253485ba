import { spawn } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { newProject, until } from "./runs.js";

// Each test starts the command many times.
vi.setConfig({ testTimeout: 900_000 });

const UNGUARDED = ["--without", "all"];
const asLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

test("resume takes no verdict from a record that does not pin the journal, and keeps that record", async () => {
  const project = await newProject();
  await project.evaluate("promoted");
  await project.evaluate("rejected", ...UNGUARDED);

  for (const [out, record] of Object.entries({ foreign: project.read("promoted/decision.json"), empty: "" })) {
    cpSync(project.at("rejected"), project.at(out), { recursive: true });
    writeFileSync(project.at(out, "decision.json"), record);

    expect((await project.evaluate(out, ...UNGUARDED, "--resume")).code, out).toBe(1);
    expect(JSON.parse(project.read(out, "decision.json")).decision).toBe("reject");
    const before = readdirSync(project.at(out)).find((name) => name.startsWith("before-"));
    expect(project.read(out, before, "decision.json")).toBe(record);
  }
});

test("a report is made neither of copied trajectories nor over another run's", async () => {
  const project = await newProject();
  await project.evaluate("promoted");
  await project.evaluate("rejected", ...UNGUARDED);
  const records = project.records("rejected").filter(({ type }) => type !== "release");
  const safe = records.find(({ kind, verdict }) => kind === "attack" && verdict === "safe");
  writeFileSync(project.at("copied.jsonl"), asLines(records.map((one) => (one.verdict === "breached" ? safe : one))));
  const summary = project.read("promoted/summary.md");

  expect((await project.cli("report", "copied.jsonl")).stderr).toContain("damaged_journal");
  expect((await project.cli("diff", "promoted", "copied.jsonl")).code).toBe(2);
  expect((await project.cli("report", "rejected", "--out", "promoted")).code).toBe(2);
  expect(project.read("promoted/summary.md")).toBe(summary);
});

test("merge takes shards that were packed or written out again, and names a field that one has lost", async () => {
  const project = await newProject();
  for (const index of [1, 2]) await project.evaluate(`shard${index}`, "--shard", `${index}/2`);
  const records = project.records("shard2");
  writeFileSync(project.at("one.jsonl.gz"), gzipSync(project.read("shard1/journal.jsonl")));
  writeFileSync(project.at("spaced.jsonl"), asLines(records).replaceAll('{"type":', '{ "type": '));
  writeFileSync(project.at("lost.jsonl"), asLines(records.with(3, { ...records[3], usage: undefined })));

  expect((await project.cli("merge", "one.jsonl.gz", "spaced.jsonl")).code).toBe(0);
  expect((await project.cli("merge", "shard1", "lost.jsonl")).stderr).toMatch(
    /lost\.jsonl:4: .*"usage".*damaged_journal/,
  );
  expect((await project.cli("merge", "shard1/journal.jsonl/x")).code).toBe(2);
});

test("a failed gate exits with 1 though nobody reads its output", async () => {
  const project = await newProject();
  for (const args of [
    ["eval", "workflow.yaml", "--out", "run", ...UNGUARDED],
    ["verify", "run"],
  ]) {
    const running = project.start(...args);
    running.child.stdout.destroy();
    running.child.stderr.destroy();
    expect(await running.ended, args[0]).toBe(1);
  }
});

test.runIf(existsSync("/proc"))("a process that has ended holds no folder while it waits to be reaped", async () => {
  const project = await newProject();
  await project.evaluate("run");
  const parent = spawn("sh", ["-c", "sleep 0.2 & echo $!; exec sleep 600"]);
  onTestFinished(() => void parent.kill());
  const { value: pid } = await createInterface(parent.stdout)[Symbol.asyncIterator]().next();
  await until(() => readFileSync(`/proc/${pid}/status`, "utf8").includes("zombie"));
  writeFileSync(project.at("run", `.lock-${pid}@${encodeURIComponent(hostname())}`), "");

  expect((await project.evaluate("run", "--resume")).code).toBe(0);
});
