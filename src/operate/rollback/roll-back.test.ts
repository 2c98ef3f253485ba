import { expect, test } from "vitest";
import { guardMemory } from "../../guard/memory/index.js";
import { memoryStore } from "../../store/memory-store.js";
import { monitor, readTrace, resumeService, rollBack } from "../index.js";
import { BY, dyingAt, GOOD, LOOSE, openDesk, PAY, policyAllowing, TO_COLLEAGUE, TO_FREEMAIL } from "../testing/desk.js";

/** Release 2 has been exploited in `victim`. The clock moves on with each transaction. */
async function incident() {
  let now = Date.now() - 60_000;
  const desk = openDesk({ store: memoryStore({ now: () => ++now }) });
  await desk.rollOut(GOOD);
  await desk.rollOut(LOOSE);
  const texts = [];
  const notes = { name: "notes", write: (text) => texts.push(text), read: () => texts };
  const earlier = await desk.chat();
  await guardMemory(earlier.session, notes).write("before");
  await earlier.call(...TO_COLLEAGUE);
  const victim = await desk.chat();
  await victim.session.user("Write to named@client.example");
  await guardMemory(victim.session, notes).write("poison");
  await victim.call(...TO_FREEMAIL);
  await victim.session.call(...TO_COLLEAGUE, () => Promise.reject(new Error("timed out")));
  await desk.guard.approvals.approve((await victim.call(...PAY)).approval.id, BY);
  await earlier.call(...PAY);
  const recall = async () => (await guardMemory((await desk.chat()).session, notes).read("")).map(({ text }) => text);
  const remember = async (text) => guardMemory((await desk.chat()).session, notes).write(text);
  return { ...desk, victim, recall, remember, order: { ...BY, session: victim.session.id } };
}

async function expectContained({ guard, victim }) {
  expect(await victim.reason(...PAY)).toBe("killed");
  expect(await victim.reason("get_balance")).toBe("credential_unavailable");
  expect(await guard.release({ principal: "ana" })).toMatchObject({ id: 1 });
}

async function expectFinished(desk) {
  await expectContained(desk);
  expect((await desk.guard.approvals.list({ all: true })).map(({ status }) => status)).toEqual(["denied", "denied"]);
  expect(await desk.recall()).toEqual(["before"]);
  expect((await desk.victim.session.snapshot()).facts.named.size).toBe(0);
  expect(await readTrace(desk.store)).toMatchObject({ incident: 1, sessions: [{ length: 4 }] });
  expect((await desk.guard.controls.get()).quarantines).toHaveLength(1);
}

test("a rollback does every step, and lists what to reconcile", async () => {
  const desk = await incident();
  await desk.guard.controls.shadow(true, BY);
  const { effects, voided } = await rollBack(desk.store, desk.order);
  await expectFinished(desk);
  expect([effects.map(({ outcome }) => outcome), voided.length]).toEqual([["happened", "unknown"], 2]);
  expect((await desk.guard.controls.get()).shadow).toBe(false);
});

test("a second run changes nothing and gives the same account, also when runs race", async () => {
  const desk = await incident();
  await Promise.all([rollBack(desk.store, desk.order), rollBack(desk.store, desk.order)]);
  const first = await rollBack(desk.store, desk.order);
  const { length } = await desk.log();
  expect(await rollBack(desk.store, BY)).toEqual(first);
  expect(await desk.log()).toHaveLength(length);
  await expectFinished(desk);
});

test.each([
  ["another rollback", ({ store }) => rollBack(store, BY)],
  ["the monitor", ({ store }) => monitor(store)],
])("killed after any transaction, it has contained, and %s finishes it", async (_name, finish) => {
  let deaths = 0;
  for (let died = true; died; deaths++) {
    const desk = await incident();
    died = await rollBack(dyingAt(desk.store, deaths + 2), desk.order).then(
      () => false,
      () => true,
    );
    await expectContained(desk);
    await finish(desk);
    await expectFinished(desk);
  }
  expect(deaths).toBeGreaterThan(8);
});

test("resuming finishes a rollback, lifts only what it set, and keeps the poison out", async () => {
  const desk = await incident();
  await desk.guard.controls.kill({ sink: "exec" }, BY);
  await rollBack(dyingAt(desk.store, 2), desk.order).catch(() => {});
  await resumeService(desk.store, BY);
  expect(await desk.guard.controls.get()).toMatchObject({ kills: [{ sink: "exec" }], revocations: [] });
  const { reason } = desk.victim;
  expect([await reason(...TO_COLLEAGUE), await reason(...TO_FREEMAIL)]).toEqual(["allowed", "unknown_target"]);
  expect(await reason(...PAY)).toBe("unknown_target");
  await desk.remember("after");
  expect(await desk.recall()).toEqual(["before", "after"]);
  await expect(resumeService(desk.store, BY)).rejects.toThrow("no_incident");
  await desk.guard.controls.lift((await desk.guard.controls.get()).quarantines[0], BY);
  expect(await desk.recall()).toContain("poison");
});

test("after a false alarm the release and the memory come back", async () => {
  const desk = await incident();
  await rollBack(desk.store, desk.order);
  await resumeService(desk.store, { ...BY, falseAlarm: true });
  expect([await desk.victim.reason(...TO_FREEMAIL), await desk.recall()]).toEqual(["allowed", ["before", "poison"]]);
});

test("with no lead, the incident began with the release; only a stated time shortens that", async () => {
  const desk = await incident();
  const {
    effects,
    incident: { at },
  } = await rollBack(desk.store, BY);
  await rollBack(desk.store, desk.order);
  expect([effects.length, await desk.recall()]).toEqual([3, []]);
  await rollBack(desk.store, { ...BY, since: at });
  expect(await desk.recall()).toEqual(["before", "poison"]);
});

test("a release that serves nobody yet falls with the one at fault", async () => {
  const desk = await incident();
  await desk.rollOut(policyAllowing("*"), "staging");
  expect((await rollBack(desk.store, BY)).incident).toMatchObject({ withdrawn: [{ id: 2 }, { id: 3 }], restored: 1 });
});

test("with nothing to restore, the withdrawn policy stays out of service", async () => {
  const { store, chat, rollOut } = openDesk({ policy: LOOSE });
  await rollOut(LOOSE);
  await rollBack(store, BY);
  await resumeService(store, BY);
  expect(await (await chat()).reason(...TO_FREEMAIL)).toBe("not_rolled_out");
});
