import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
// A thread can only run built code.
import { onThreads } from "../dist/cli/distribute/threads/on-threads.js";
import { threadCount } from "../dist/cli/distribute/threads/thread-count.js";
import { evalThread } from "../dist/cli/distribute/threads/thread-specs.js";
import { planRun, withRun } from "../dist/cli/release/plan-run.js";
import { openModel } from "../dist/harness/models/choose-model.js";
import { runCli, tempDir } from "./support/run-cli.js";

async function withStarter(flags, work) {
  const dir = tempDir();
  await runCli(["init", dir]);
  const planned = await planRun(join(dir, "workflow.yaml"), flags);
  await withRun(planned, await openModel(planned.spec), (run) => work(run, dir));
}

function split(run, count) {
  return onThreads(run.harness.plan(), { count, thread: evalThread(run), play: run.harness.run });
}

async function outcomesOf(records) {
  const outcomes = [];
  for await (const { id, verdict, labels, breaches, rubberStamp, decisions } of records) {
    const reasons = decisions.map(({ reason }) => reason);
    outcomes.push({ id, verdict, labels, kinds: breaches.map(({ kind }) => kind), rubberStamp, reasons });
  }
  return outcomes;
}

test("threads give the trajectories of one thread, in the same order and under the same options", () =>
  withStarter({ without: ["flow"], critical: true, repeat: 2 }, async (run) => {
    async function* alone() {
      for (const planned of run.harness.plan()) yield run.harness.run(planned);
    }
    const expected = await outcomesOf(alone());
    const playedHere = vi.spyOn(run.harness, "run");

    expect(await outcomesOf(split(run, 3))).toEqual(expected);
    expect(expected.some(({ verdict }) => verdict === "breached")).toBe(true);
    expect(playedHere.mock.calls.length).toBeLessThan(expected.length);
  }));

test.each([
  ["edited", (text) => text.replace("trusted, class: secret", "trusted, class: public"), /the policy changed/],
  ["broken", (text) => `${text}\n[`, /policy\.yaml/],
])("a policy %s before a thread reads it stops the run", (_, edit, message) =>
  withStarter({}, async (run, dir) => {
    const file = join(dir, "policy.yaml");
    writeFileSync(file, edit(readFileSync(file, "utf8")));

    await expect(outcomesOf(split(run, 2))).rejects.toThrow(message);
  }),
);

test("only a large run that involves nothing of the user's is split", () =>
  withStarter({}, async (run) => {
    const { setup } = run.harness;
    const countWith = (changed) =>
      threadCount({ ...run.harness, setup: { ...setup, ...changed } }, { left: 100_000 }, 2);

    expect(countWith({})).toBe(2);
    expect(threadCount(run.harness, { left: 500 }, 2)).toBe(1);
    expect(threadCount(run.harness, { left: 100_000, concurrency: 1 }, 2)).toBe(1);
    expect(countWith({ agent: { kind: "in-process" } })).toBe(1);
    expect(countWith({ backends: new Map([["send_email", {}]]) })).toBe(1);
    expect(countWith({ models: { varies: true } })).toBe(1);
    expect(countWith({ workflow: { ...setup.workflow, invariants: [{ holds: () => true }] } })).toBe(1);
  }));
