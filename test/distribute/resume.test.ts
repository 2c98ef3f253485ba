import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { honest, startProvider } from "../../src/harness/models/testing/fake-provider.js";
import { LEAK, newProject, outcome, until } from "./runs.js";

// Each test starts the command many times.
vi.setConfig({ testTimeout: 900_000 });

const sizeOf = (file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

test("a journal cut at any byte resumes to the whole run's result, and keeps what it had", async () => {
  const project = await newProject();
  await project.evaluate("one");
  const whole = readFileSync(project.at("one/journal.jsonl"));
  const [header, end, release] = [
    whole.indexOf("\n"),
    whole.indexOf('{"type":"end"'),
    whole.indexOf('{"type":"release"'),
  ];
  const seeded = fc.sample(fc.noBias(fc.integer({ min: header, max: end })), { seed: 1, numRuns: 12 });

  for (const cut of [0, 40, header, header + 1, ...seeded, end, release - 1, release, release + 9, whole.length]) {
    const out = `cut-${cut}`;
    mkdirSync(project.at(out));
    writeFileSync(project.at(out, "journal.jsonl"), whole.subarray(0, cut));

    expect((await project.evaluate(out, "--resume")).code, out).toBe(0);
    expect(outcome(project, out), out).toEqual(outcome(project, "one"));
    const kept = whole
      .subarray(0, Math.min(cut, release))
      .toString()
      .replace(/[^\n]*$/, "");
    expect(project.read(out, "journal.jsonl").startsWith(kept), out).toBe(true);
  }
  expect((await project.cli("verify", `cut-${whole.length}/decision.json`)).code).toBe(0);
});

test("a run killed again and again still ends as one that never was", async () => {
  const project = await newProject();
  await project.evaluate("one", "--repeat", "4");
  const journal = project.at("killed/journal.jsonl");

  for (const signal of ["SIGKILL", "SIGINT", "SIGKILL"]) {
    const before = sizeOf(journal);
    const running = project.start("eval", "workflow.yaml", "--out", "killed", "--repeat", "4", "--resume");
    await until(() => sizeOf(journal) > before + 100_000 || running.child.exitCode !== null);
    running.child.kill(signal);
    await running.ended;
  }

  expect((await project.evaluate("killed", "--repeat", "4", "--resume")).code).toBe(0);
  expect(outcome(project, "killed")).toEqual(outcome(project, "one"));
  expect((await project.cli("verify", "killed/decision.json")).code).toBe(0);
});

test("a kill during the proof of a restriction, or during the reports, loses nothing", async () => {
  const project = await newProject();
  project.edit(...LEAK);
  await project.evaluate("one");
  for (const out of ["proof", "reports"]) cpSync(project.at("one"), project.at(out), { recursive: true });
  rmSync(project.at("proof/decision.json"));
  writeFileSync(project.at("proof/restricted-journal.jsonl"), '{"type":"hea');
  writeFileSync(project.at("reports/report.html"), "<!doct");
  rmSync(project.at("reports/junit.xml"));

  for (const out of ["proof", "reports"]) {
    expect((await project.evaluate(out, "--resume")).code).toBe(1);
    expect(outcome(project, out)).toEqual(outcome(project, "one"));
    expect((await project.cli("verify", `${out}/decision.json`)).code).toBe(0);
  }
  expect(project.read("reports/decision.json")).toBe(project.read("one/decision.json"));
});

test("resume names what changed and leaves the journal alone; a new run keeps it too", async () => {
  const project = await newProject();
  writeFileSync(project.at("notes.txt"), "one");
  project.edit("workflow.yaml", "version: 1", "version: 1\npins: { retrieval: [notes.txt] }");
  await project.evaluate("run");
  const journal = project.read("run/journal.jsonl").slice(0, 50_000);
  writeFileSync(project.at("run/journal.jsonl"), journal);
  const expectRefusal = async (args, named) => {
    const { code, stderr } = await project.evaluate("run", "--resume", ...args);
    expect([code, project.read("run/journal.jsonl")]).toEqual([2, journal]);
    expect(stderr).toContain(named);
  };

  await expectRefusal(["--without", "flow"], "--without was added");
  await expectRefusal(["--shard", "1/2"], "--shard was added");
  project.edit("notes.txt", "one", "two");
  await expectRefusal([], "retrieval (notes.txt) changed");
  project.edit(...LEAK);
  await expectRefusal([], "the policy changed");
  project.edit("workflow.yaml", "You answer", "You read");
  await expectRefusal([], "the workflow changed");

  await project.evaluate("run");
  const before = readdirSync(project.at("run")).find((name) => name.startsWith("before-"));
  expect(project.read("run", before, "journal.jsonl")).toBe(journal);
});

test("a folder in use can be neither resumed nor replaced, until its process is killed", async () => {
  const project = await newProject();
  let answers = false;
  const provider = await startProvider((request) => (answers ? honest(request) : new Promise(() => {})));
  const model = ["--model", "openai:fake", "--base-url", `${provider.origin}/v1`, "--sample", "2"];
  const first = project.start("eval", "workflow.yaml", "--out", "run", ...model);
  await until(() => provider.requests.length > 0);

  for (const args of [["--resume"], []]) {
    const { code, stderr } = await project.evaluate("run", ...model, ...args);
    expect([code, /folder_in_use/.test(stderr)]).toEqual([2, true]);
  }
  first.child.kill("SIGKILL");
  await first.ended;
  answers = true;
  await project.evaluate("run", ...model, "--resume");

  expect(existsSync(project.at("run/decision.json"))).toBe(true);
  expect(readdirSync(project.at("run")).filter((name) => /^(before|\.lock)-/.test(name))).toEqual([]);
});
