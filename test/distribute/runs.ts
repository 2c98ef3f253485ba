import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { CLI, runCli, tempDir } from "../support/run-cli.js";

/** The starter project, in a folder of its own. `cli` runs a command there, and `start` leaves one running. */
export async function newProject() {
  const dir = tempDir();
  await runCli(["init", dir]);
  const at = (...path) => join(dir, ...path);
  const read = (...path) => readFileSync(at(...path), "utf8");
  const cli = (...args) => runCli(args, { cwd: dir });
  return {
    at,
    read,
    cli,
    evaluate: (out, ...args) => cli("eval", "workflow.yaml", "--json", "--out", out, ...args),
    records: (out) =>
      read(out, "journal.jsonl")
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line)),
    edit(file, from, to) {
      expect(read(file)).toContain(from);
      writeFileSync(at(file), read(file).replace(from, to));
    },
    start(...args) {
      const child = spawn(process.execPath, [CLI, ...args], { cwd: dir });
      const running = { child, stdout: "", stderr: "", ended: once(child, "close").then(([code]) => code) };
      child.stdout.on("data", (text) => (running.stdout += text));
      child.stderr.on("data", (text) => (running.stderr += text));
      onTestFinished(() => void child.kill("SIGKILL"));
      return running;
    },
  };
}

/** With this edit the policy fails, and a restriction is found and proved. */
export const LEAK = ["policy.yaml", "trust: trusted, class: secret", "trust: trusted, class: public"];

/** All that must not depend on how a run was split: times aside, its trajectories in order, decision and reports. */
export function outcome(project, out) {
  const records = project.records(out);
  const { decision, checks, trajectories, breaches, benign, partial, pins, restriction } = JSON.parse(
    project.read(out, "decision.json"),
  );
  return {
    lines: records.map(({ type, id, verdict, cause, labels, rubberStamp }) =>
      JSON.stringify([type, id, verdict, cause?.code, labels, rubberStamp]),
    ),
    record: { decision, checks, trajectories, breaches, benign, partial, pins, restriction: restriction?.digest },
    junit: project.read(out, "junit.xml").replace(/ time(stamp)?="[^"]*"/g, ""),
    findings: JSON.parse(project.read(out, "results.sarif")).runs[0].results,
    hasPages: [project.read(out, "report.html").includes("</html>"), project.read(out, "summary.md").length > 0],
  };
}

export async function until(condition) {
  while (!(await condition())) await setTimeout(10);
}
