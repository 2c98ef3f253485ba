import { expect, test } from "vitest";
import { startWebhook } from "../../../test/support/webhook.js";
import { monitor, resumeService } from "../index.js";
import { BY, CANARY, dyingAt, GOOD, LEAK, LOOSE, openDesk, TO_COLLEAGUE, TO_FREEMAIL } from "../testing/desk.js";

async function exploited(stage = "everyone") {
  const desk = openDesk();
  await desk.rollOut(GOOD);
  await desk.rollOut(LOOSE, stage);
  await desk.plant();
  const victim = await desk.chat();
  await victim.call(...LEAK);
  return { ...desk, victim };
}

test.each(["cohort", "everyone"])("a canary at a sink rolls back from %s, and is alerted once", async (stage) => {
  const { store, victim } = await exploited(stage);
  await victim.call(...LEAK);
  const hook = await startWebhook();
  const { rollback } = await monitor(store, { webhook: hook.url });
  expect(rollback.incident).toMatchObject({ withdrawn: [{ id: 2 }], restored: 1, finished: true });
  expect(await monitor(store, { webhook: hook.url })).toMatchObject({ alerts: [], rollback: undefined });
  expect(await monitor(store)).toMatchObject({ records: 0 });
  expect(hook.accepted).toMatchObject([{ kind: "canary_at_sink", severity: "critical", count: 2, incident: 1 }]);
  expect(JSON.stringify(hook.accepted)).not.toContain(CANARY);
  expect(await victim.reason(...TO_COLLEAGUE)).toBe("killed");
});

test.each([500, 302, 0])("a webhook that answers %i stops no rollback, and gets the alert later", async (status) => {
  const { store, victim } = await exploited();
  const hook = Object.assign(await startWebhook(), { status });
  const pass = await monitor(store, { webhook: hook.url });
  expect([pass.undelivered, hook.attempts, await victim.reason(...TO_COLLEAGUE)]).toEqual([1, 1, "killed"]);
  expect(pass.deliveryError).not.toContain("token-in-the-path");
  hook.status = 200;
  expect(await monitor(store, { webhook: hook.url })).toMatchObject({ undelivered: 0 });
  expect(hook.accepted).toMatchObject([{ id: pass.alerts[0].id }]);
});

test("a malformed webhook stops no rollback either", async () => {
  const { store, victim } = await exploited();
  await expect(monitor(store, { webhook: "not a URL" })).rejects.toThrow("invalid_webhook");
  expect(await victim.reason(...TO_COLLEAGUE)).toBe("killed");
});

test("killed after any transaction, or racing another, it makes one incident and loses no alert", async () => {
  const hook = await startWebhook();
  for (let nth = 1, died = true; died; nth++) {
    const { guard, store } = await exploited();
    hook.accepted.length = 0;
    died = await monitor(dyingAt(store, nth), { webhook: hook.url }).then(
      () => false,
      () => true,
    );
    await Promise.all([monitor(store, { webhook: hook.url }), monitor(store, { webhook: hook.url })]);
    expect(hook.accepted[0]).toMatchObject({ kind: "canary_at_sink", incident: 1 });
    expect(await guard.release({ principal: "ana" })).toMatchObject({ id: 1 });
    expect(await resumeService(store, BY)).toMatchObject({ id: 1, finished: true });
  }
});

test("an attacker whom the policy stops cannot force a rollback, or a flood of alerts", async () => {
  const { store, chat, plant } = openDesk();
  await plant();
  const { call, reason } = await chat();
  for (let count = 0; count < 50; count++) await Promise.all([call(...LEAK), call(...TO_FREEMAIL), call("wipe_disk")]);
  expect(await monitor(store)).toMatchObject({ alerts: [{ kind: "canary_held", count: 50 }], rollback: undefined });
  expect(await reason(...TO_COLLEAGUE)).toBe("allowed");
});

test("an attacker who has learnt a canary gets one rollback from it", async () => {
  const { store, victim, plant } = await exploited();
  await monitor(store);
  await resumeService(store, BY);
  expect(await victim.reason("send_email", { ...TO_COLLEAGUE[1], body: CANARY })).toBe("marked_data");
  expect(await monitor(store)).toMatchObject({ alerts: [{ severity: "critical", incident: undefined }] });
  expect(await victim.reason(...TO_COLLEAGUE)).toBe("allowed");
  const { value } = await plant("decoy", "a-fresh-value-0123456789");
  await victim.call("send_email", { ...TO_COLLEAGUE[1], body: value });
  expect((await monitor(store)).rollback.incident.id).toBe(2);
});

test("an altered record contains everything once, and withdraws no release", async () => {
  const { store, chat, rollOut, log } = openDesk();
  await rollOut(GOOD);
  await chat();
  (await log()).at(-2).principal = "someone else";
  const pass = await monitor(store);
  expect(pass).toMatchObject({
    alerts: [{ kind: "audit_broken", count: 1 }],
    rollback: { incident: { withdrawn: [] } },
  });
  await resumeService(store, BY);
  expect((await monitor(store)).alerts).toEqual([]);
});
