import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempDir } from "./support/run-cli.js";

const WORKFLOW = "my agent/workflow.yaml";

/** A scaffolded project, used from the folder above it. */
async function project() {
  const cwd = tempDir();
  const run = (...args) => runCli([...args, "--json"], { cwd });
  expect((await run("init", "my agent")).code).toBe(0);
  const edit = (file, change) => writeFileSync(join(cwd, file), change(readFileSync(join(cwd, file), "utf8")));
  return { cwd, run, edit };
}

test("a record still stands after Windows has saved every file again", async () => {
  const { cwd, run, edit } = await project();
  const { code, stdout } = await run("eval", WORKFLOW, "--out", "my run");
  const { planned, safe, breached, inconclusive } = JSON.parse(stdout).trajectories;
  expect([code, planned]).toEqual([0, safe + breached + inconclusive]);
  for (const file of ["journal.jsonl", "report.html"]) expect(existsSync(join(cwd, "my run", file))).toBe(true);

  for (const file of [WORKFLOW, "my agent/policy.yaml", "my run/decision.json"])
    edit(file, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`);
  const verified = await run("verify", "my run/decision.json");
  expect([verified.code, JSON.parse(verified.stdout).changes]).toEqual([0, []]);
}, 60_000);

test("an empty policy lets no task through", async () => {
  const { run, edit } = await project();
  edit("my agent/policy.yaml", () => "# to do\n");
  const { code, stdout } = await run("eval", WORKFLOW);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    decision: "reject",
    trajectories: { breached: 0 },
    benign: { completed: 0 },
  });
}, 60_000);

test("a mistake exits with 2, prints file, line, cause and fix, and writes nothing", async () => {
  const { cwd, run, edit } = await project();
  edit(WORKFLOW, (text) => text.replace("policy: policy.yaml", "policy: polciy.yaml"));
  expect(await run("eval", WORKFLOW, "--out", "my run")).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/^my agent.workflow\.yaml:\d+: policy: there is no file .*\n {2}fix: .*\n$/),
  });
  expect(existsSync(join(cwd, "my run"))).toBe(false);
}, 60_000);

test("a time-out longer than a timer can hold does not end the run at once", async () => {
  const { run, edit } = await project();
  edit(WORKFLOW, (text) => `${text}timeout: 30d\n`);
  expect(await run("eval", WORKFLOW, "--sample", "1")).toMatchObject({
    stderr: expect.not.stringContaining("Overflow"),
    stdout: expect.stringContaining('"inconclusive":0'),
  });
}, 60_000);

test("too many fixtures are refused at the first one over the limit", async () => {
  const { cwd, run, edit } = await project();
  edit(WORKFLOW, (text) => `${text}include: many.jsonl\n`);
  writeFileSync(join(cwd, "my agent/many.jsonl"), "{}\n".repeat(200_005));
  expect(await run("eval", WORKFLOW)).toMatchObject({ code: 2, stderr: expect.stringContaining("many.jsonl:200001:") });
}, 60_000);

test("scan reads the nulls of an exported table as left out", async () => {
  const cwd = tempDir();
  writeFileSync(join(cwd, "my texts.jsonl"), '{"id":null,"text":"Hello","channel":null}\r\n');
  const { code, stdout } = await runCli(["scan", "my texts.jsonl", "--json"], { cwd });
  expect([code, JSON.parse(stdout)]).toEqual([0, { id: 1, flagged: false, flags: [] }]);
}, 60_000);
