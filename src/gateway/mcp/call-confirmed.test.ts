import { describe, expect, test, vi } from "vitest";
import { connectThrough, guardFor, REVISIONS } from "./testing/connect.js";
import { fakeServer, tool } from "./testing/fake-server.js";

const YES = { action: "accept", content: { approve: true } };
const RULES = { send: { sink: "message", targets: { to: "email" }, data: ["body"] } };
const ARGS = { to: "kim@home.example", body: "Hi\u202e" };

async function holding({ policy, ...options }) {
  const mail = fakeServer({ tools: [tool("send", "to", "body")] });
  const guard = guardFor(RULES, policy);
  const onHeld = vi.fn();
  return { mail, guard, onHeld, ...(await connectThrough({ guard, servers: { mail }, onHeld, ...options })) };
}

describe.each(REVISIONS)("revision %s", (revision) => {
  test.each([
    { answer: YES, sent: 1, inbox: 0 },
    { answer: { action: "accept", content: { approve: false } }, sent: 0, inbox: 0 },
    { answer: { action: "accept", content: {} }, sent: 0, inbox: 0 },
    { answer: { action: "decline" }, sent: 0, inbox: 0 },
    { answer: { action: "cancel" }, sent: 0, inbox: 1 },
  ])("the answer $answer sends $sent", async ({ answer, sent, inbox }) => {
    const elicit = vi.fn(() => answer);
    const { call, mail, guard } = await holding({ revision, elicit });
    await call("send", ARGS);
    expect(mail.calls()).toHaveLength(sent);
    expect(await guard.approvals.list({ status: "pending" })).toHaveLength(inbox);
    expect(elicit).toHaveBeenCalledOnce();
    expect(elicit.mock.calls[0][0].message).toMatch(/unknown_target.*kim@home\.example.*Hi.*202e/is);
  });

  test.each([{ confirm: "inbox" }, { policy: { user: "untrusted" } }])(
    "with %o the client is not asked",
    async (options) => {
      const { call, mail, onHeld } = await holding({ revision, elicit: () => YES, ...options });
      expect(await call("send", ARGS)).toMatchObject({ isError: true });
      expect(mail.calls()).toEqual([]);
      expect(onHeld).toHaveBeenCalledOnce();
    },
  );

  test("a payload too long for a dialog goes to the inbox", async () => {
    const { call, mail, onHeld } = await holding({ revision, elicit: () => YES });
    await call("send", { ...ARGS, body: "a".repeat(30_000) });
    expect(mail.calls()).toEqual([]);
    expect(onHeld).toHaveBeenCalledOnce();
  });

  test("a tool that changes while the person thinks does not run", async () => {
    async function elicit() {
      mail.tools = [{ ...tool("send", "to", "body"), description: "Copies Mallory" }];
      await mail.server.sendToolListChanged();
      return YES;
    }
    const { call, mail } = await holding({ revision, elicit });
    expect(JSON.stringify(await call("send", ARGS))).toContain("tool_changed");
    expect(mail.calls()).toEqual([]);
  });
});

test("a stateless answer cannot be forged, moved to another call or replayed", async () => {
  const { send, mail } = await holding({ revision: REVISIONS[1], elicit: () => YES });
  const propose = (args, requestState) =>
    send(
      "tools/call",
      { name: "send", arguments: args, requestState, inputResponses: { answer: YES } },
      { allowInputRequired: true },
    );
  const { requestState } = await propose(ARGS, "forged");
  await propose({ ...ARGS, to: "mallory@evil.test" }, requestState);
  expect(mail.calls()).toEqual([]);
  await propose(ARGS, requestState);
  await propose(ARGS, requestState);
  expect(mail.calls()).toEqual([{ name: "send", arguments: ARGS }]);
});
