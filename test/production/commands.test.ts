import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { runCli } from "../support/run-cli.js";
import { sqlite } from "./backends.js";
import { deploy, TO_STRANGER } from "./deployment.js";
import { payment, TOKEN } from "./open-guard.js";

async function withHeldMail(args = TO_STRANGER.args) {
  const deployment = await deploy(sqlite);
  await deployment.session.call("read_inbox", {}, () => `Write to ${args.to}`);
  const send = vi.fn();
  const mail = (changes = {}) => deployment.session.call("send_email", { ...args, ...changes }, send);
  return { ...deployment, send, mail, id: (await mail()).approval.id };
}

test("show spells out what is hidden, and keeps the payload from passing for its own lines", async () => {
  const { cli, json, id } = await withHeldMail({ to: "bo@\u0430cme.example", body: "Hi\u200b\x1b[2J\nStatus    fine" });
  expect(await json("approvals", "list")).toMatchObject([{ id, tool: "send_email" }]);
  const { stdout } = await cli("approvals", "show", id);
  expect(stdout).toContain('to = "bo@\u0430[U+0430]cme.example"\n  ! to has 1 look-alike character');
  expect(stdout).toContain('body = "Hi[U+200B][U+001B][2J\n    | Status    fine"\n  ! body has 2 hidden characters');
  expect(stdout).toContain("first seen in read_inbox");
});

test("approve releases one call, once", async () => {
  const { cli, send, mail, id } = await withHeldMail();
  await cli("approvals", "approve", id);
  expect([(await mail()).status, (await mail()).status]).toEqual(["done", "pending"]);
  expect(send).toHaveBeenCalledOnce();
});

test("a vouched value is known for the rest of the session, and no other value is", async () => {
  const { cli, json, mail, id } = await withHeldMail();
  expect(await cli("approvals", "approve", id, "--vouch", "mallory@evil.test")).toMatchObject({ code: 2 });
  expect(await mail()).toMatchObject({ status: "pending" });
  await cli("approvals", "approve", id, "--by", "bo", "--vouch");
  expect(await mail({ body: "Another" })).toMatchObject({ status: "done" });
  expect(await mail({ to: "mallory@evil.test" })).toMatchObject({ status: "pending" });
  const record = await json("audit", "list", "--type", "approval");
  expect(record).toMatchObject({ approval: id, by: "bo", vouched: expect.stringMatching(/^email:#/) });
});

test("deny withdraws an approval for good", async () => {
  const { cli, send, mail, id } = await withHeldMail();
  await cli("approvals", "approve", id);
  await cli("approvals", "deny", id);
  expect(await cli("approvals", "approve", id)).toMatchObject({ code: 2 });
  expect(await mail()).toMatchObject({ decision: { reason: "approval_denied" } });
  expect(send).not.toHaveBeenCalled();
});

test.each([
  [["kill"], "either --all or"],
  [["kill", "--all", "--tool", "pay"], "either --all or"],
  [["kill", "--tool", ""], "invalid_value"],
  [["kill", "--tool", "send_emial"], 'did you mean "send_email"'],
  [["kill", "--sink", "mesage"], "Allowed choices"],
  [["kill", "--tool", "pay", "--sink", "message"], "matches_nothing"],
  [["kill", "--tenant", "acm"], "never had a session"],
  [["revoke", "--name", "bnak"], 'did you mean "bank"'],
  [["revive", "--tool", "pay"], "nothing to lift"],
])("control %j would do nothing, so it fails", async (args, message) => {
  const { guard, cli } = await deploy(sqlite);
  expect(await cli("control", ...args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(await guard.controls.get()).toMatchObject({ kills: [], revocations: [] });
});

test("--force kills a tenant that has had no session yet", async () => {
  const { open, cli } = await deploy(sqlite);
  await cli("control", "kill", "--tenant", "globex", "--force");
  const session = await open("chat", { tenant: "globex" });
  expect(await session.call("read_inbox", {}, vi.fn())).toMatchObject({ decision: { reason: "killed" } });
});

test("a kill at a mistyped path fails, and creates nothing", async () => {
  const path = sqlite.place();
  const { code, stderr } = await runCli(["control", "kill", "--all", "--store", path]);
  expect([code, stderr, existsSync(path)]).toEqual([2, expect.stringContaining("no Esclusa store"), false]);
});

test("shadow mode runs what the policy holds, says so, and yields to the kill switch", async () => {
  const { session, cli } = await deploy(sqlite);
  const warning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const pay = vi.fn();
  expect((await cli("control", "shadow", "on")).stderr).toContain("SHADOW MODE IS ON");
  await session.call("pay", payment("rent"), pay);
  expect(warning).toHaveBeenCalledOnce();
  expect((await cli("audit", "list", "--tool", "pay")).stdout).toContain("confirm (confirm_always) RAN IN SHADOW MODE");
  await cli("control", "kill", "--tool", "pay");
  await session.call("pay", payment("rent"), pay);
  expect(pay).toHaveBeenCalledOnce();
  warning.mockRestore();
});

test("shadow mode does not hand a revoked credential to a call that is over its budget", async () => {
  const { guard, session } = await deploy(sqlite);
  await guard.controls.shadow(true, { by: "bo" });
  await guard.controls.revoke({ name: "bank" }, { by: "bo" });
  const seen = [];
  await session.call("refund", { account: "A", amount: 5000 }, (_, { credential }) => seen.push(credential));
  expect(seen).not.toContain(TOKEN);
});

test("a revoked credential reaches no tool until it is reinstated", async () => {
  const { session, cli } = await deploy(sqlite);
  const seen = [];
  const refund = () =>
    session.call("refund", { account: "A", amount: 1 }, (_, { credential }) => seen.push(credential));
  await cli("control", "revoke", "--name", "bank");
  expect(await refund()).toMatchObject({ decision: { reason: "credential_unavailable" } });
  await cli("control", "reinstate", "--name", "bank");
  await refund();
  expect(seen).toEqual([TOKEN]);
});

test("a kill that names two tools is refused, so that neither is thought to be stopped", async () => {
  const { cli, json } = await withHeldMail();
  expect(await cli("control", "kill", "--tool", "send_email", "--tool", "read_inbox")).toMatchObject({ code: 2 });
  expect((await json("control", "status")).kills).toEqual([]);
});
