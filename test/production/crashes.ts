import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { collect } from "../../src/store/testing/conformance.js";
import { deploy, reply } from "./deployment.js";

export function crashes(backend) {
  test("a process killed at 100 random points runs no approved call twice and loses no acknowledged record", async () => {
    const { guard, spawn, effects: notes } = await deploy(backend);
    let unfinished = [];
    for (const delay of fc.sample(fc.noBias(fc.integer({ min: 0, max: 60 })), { seed: 5, numRuns: 100 })) {
      const child = spawn("victim.js", ...unfinished);
      await reply(child);
      await sleep(delay);
      child.kill("SIGKILL");
      expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
      unfinished = notes().flatMap(({ started, pid }) => (pid === child.pid ? started : []));
    }

    // This takes the audit log's lock, so it waits for a commit that the last process had already sent.
    await guard.controls.shadow(false, { by: "bo" });
    const records = await collect(guard.audit.records());
    const recorded = (field, wanted) => new Set(records.filter(wanted).map((record) => record[field]));
    const missing = (values, from) => values.filter((value) => !from.has(value));
    const requests = (wanted) => notes().flatMap((note) => (wanted(note) ? note.requestId : []));
    const decided = recorded("request", ({ type }) => type === "decision");
    const allowed = recorded("request", ({ decision }) => decision === "allow");
    const finished = recorded("request", ({ type }) => type === "result");
    const answered = recorded("approval", ({ type }) => type === "approval");

    const ran = notes().flatMap((note) => note.ran ?? []);
    expect(ran.length).toBeGreaterThan(0);
    expect(new Set(ran).size).toBe(ran.length);
    expect({
      decisions: missing(
        requests((note) => note.acknowledged),
        decided,
      ),
      dispatches: missing(
        requests((note) => note.ran),
        allowed,
      ),
      results: missing(
        requests((note) => note.acknowledged === "done"),
        finished,
      ),
      answers: missing(
        notes().flatMap((note) => note.approved ?? []),
        answered,
      ),
    }).toEqual({ decisions: [], dispatches: [], results: [], answers: [] });
    const open = (await guard.audit.openEffects()).map(({ request }) => request);
    expect(open.length).toBeGreaterThan(0);
    expect(open.sort()).toEqual(missing([...allowed], finished).sort());
    expect(await guard.audit.verify()).toMatchObject({ ok: true });
  });
}
