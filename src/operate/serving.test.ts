import { expect, test } from "vitest";
import { bundleKey } from "../guard/control/bundle.js";
import { createGuard } from "../guard/create-guard.js";
import { decide } from "../guard/decide.js";
import { parseCall } from "../guard/parse-call.js";
import { generateKeys, signRecord } from "../policy/record/signature.js";
import { abortRollout, rollBack } from "./index.js";
import { BY, GOOD, LOOSE, openDesk, PAY, recordFor, TO_COLLEAGUE, TO_FREEMAIL } from "./testing/desk.js";

test.each([
  ["staging", "ana", "allowed", "unknown_target", "unknown_target"],
  ["canary", "ana", "stage_read_only", "stage_read_only", "stage_read_only"],
  ["canary", "bo", "allowed", "unknown_target", "unknown_target"],
  ["cohort", "ana", "allowed", "allowed", "stage_limited"],
  ["cohort", "bo", "allowed", "unknown_target", "unknown_target"],
  ["everyone", "bo", "allowed", "allowed", "unknown_target"],
])("at %s, a session that %s opened earlier gets %s, %s and %s", async (stage, principal, ...reasons) => {
  const { chat, rollOut, ran } = openDesk();
  await rollOut(GOOD);
  const { reason } = await chat(principal);
  await rollOut(LOOSE, stage);
  expect([await reason(...TO_COLLEAGUE), await reason(...TO_FREEMAIL), await reason(...PAY)]).toEqual(reasons);
  expect(ran.filter((tool) => tool !== "read_inbox")).toHaveLength(reasons.filter((one) => one === "allowed").length);
  expect(await reason("read_inbox")).toBe("allowed");
});

test("with no earlier release, a staged policy serves its cohort alone and any other goes on as before", async () => {
  const before = openDesk();
  const staged = openDesk({ policy: LOOSE, store: before.store });
  await before.rollOut(LOOSE, "cohort");
  expect(await (await before.chat("bo")).reason(...TO_COLLEAGUE)).toBe("allowed");
  const session = await staged.guard.session({ id: "other", principal: "bo" });
  expect((await session.admit("read_inbox", {})).decision.reason).toBe("not_rolled_out");
});

test("a first rollout of the policy in service must say what the others get", async () => {
  const { store, chat, rollOut } = openDesk();
  const [ana, bo] = [await chat(), await chat("bo")];
  await expect(rollOut(GOOD, "canary", { others: undefined })).rejects.toThrow("policy_in_service");
  await rollOut(GOOD, "canary", { others: "keep" });
  expect([await ana.reason(...TO_COLLEAGUE), await bo.reason(...TO_COLLEAGUE)]).toEqual(["stage_read_only", "allowed"]);
  await abortRollout(store, BY);
  expect(await ana.reason(...TO_COLLEAGUE)).toBe("allowed");
  await rollOut(GOOD, "canary", { others: "refuse" });
  await abortRollout(store, BY);
  await rollOut(GOOD, "canary", { others: "keep" });
  expect(await bo.reason("read_inbox")).toBe("not_rolled_out");
});

test("the cohort is a stable share of principals", async () => {
  const cohortOf = async () => {
    const { guard, rollOut } = openDesk();
    await rollOut(LOOSE, "canary", { cohort: { percent: 10 } });
    const everyone = Array.from({ length: 1000 }, (_, index) => guard.release({ principal: `user-${index}` }));
    return (await Promise.all(everyone)).flatMap((release, index) => (release ? [index] : []));
  };
  const members = await cohortOf();
  expect(members.length).toBeGreaterThan(70);
  expect(members.length).toBeLessThan(130);
  expect(await cohortOf()).toEqual(members);
});

test("shadow mode lifts no stage, even for an unlisted tool", async () => {
  const { guard, chat, rollOut, ran } = openDesk();
  await rollOut(LOOSE, "canary");
  await guard.controls.shadow(true, BY);
  const { call } = await chat();
  await call(...TO_COLLEAGUE);
  await call("wipe_disk");
  expect(ran).toEqual(["read_inbox"]);
});

test("the pure decide enforces the stage, and the session names the policy in force", async () => {
  const { chat, rollOut } = openDesk();
  await rollOut(LOOSE, "canary");
  const { session } = await chat();
  const snapshot = await session.snapshot();
  const reasonUnder = (policy) => decide(policy, snapshot, parseCall(policy, { tool: "pay", args: PAY[1] })).reason;
  expect([reasonUnder(session.guard.policy), reasonUnder(GOOD)]).toEqual(["stage_read_only", "not_rolled_out"]);
});

test("a call that is running when the release changes runs once, and gives its result", async () => {
  const { store, chat, rollOut } = openDesk();
  await rollOut(GOOD);
  await rollOut(LOOSE);
  const { session } = await chat();
  let runs = 0;
  const outcome = await session.call(...TO_FREEMAIL, () => rollBack(store, BY).then(() => ++runs));
  expect([outcome.status, outcome.result, runs]).toEqual(["done", 1, 1]);
});

test("a bundle that was swapped is refused, and the older policy is not used in its place", async () => {
  const { store, chat, rollOut } = openDesk();
  const { reason } = await chat();
  await rollOut(LOOSE, "canary");
  await store.transact({ lock: [bundleKey(1)] }, (change) => change.put(bundleKey(1), { policy: GOOD.input }));
  expect(await reason("read_inbox")).toBe("store_unavailable");
});

test.each([
  [true, "allowed"],
  [false, "store_unavailable"],
])("a guard that demands a signature takes a stored release that is signed: %s", async (isSigned, reason) => {
  const { privateKey, publicKey } = generateKeys();
  const { store, rollOut } = openDesk();
  const release = { record: signRecord(recordFor(GOOD), privateKey), keys: [publicKey] };
  const session = await createGuard({ policy: GOOD, store, release }).session({ id: "kept", principal: "ana" });
  await rollOut(LOOSE, "canary", { record: isSigned ? signRecord(recordFor(LOOSE), privateKey) : recordFor(LOOSE) });
  expect((await session.admit("read_inbox", {})).decision.reason).toBe(reason);
});
