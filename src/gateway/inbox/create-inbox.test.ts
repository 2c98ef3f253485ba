import { expect, test } from "vitest";
import { ATTACKER, POLICY } from "../../../test/ways-in/office.js";
import { createGuard } from "../../guard/create-guard.js";
import { createTokens } from "../http/index.js";
import { createInbox } from "./create-inbox.js";

const TOKENS = {
  agent: "agent-token-0123456789",
  reviewer: "reviewer-token-0123456789",
  foreign: "foreign-token-0123456789",
};
const tokens = createTokens([
  { token: TOKENS.agent, principal: "ana", tenant: "acme" },
  { token: TOKENS.reviewer, principal: "rae", tenant: "acme", role: "reviewer" },
  { token: TOKENS.foreign, principal: "gil", tenant: "globex", role: "reviewer" },
]);

async function hold(signIn = { tokens }) {
  const guard = createGuard({ policy: POLICY });
  const session = await guard.session({ id: "chat", principal: "ana", tenant: "acme" });
  await session.observe({ origin: "mail" });
  const propose = (body = "Hi") => session.admit("send_email", { to: ATTACKER, body });
  const { id } = (await propose()).approval;
  const inbox = createInbox({ guard, ...signIn });
  function send(path, { headers = {}, ...init } = {}) {
    const all = { "x-api-key": TOKENS.reviewer, "content-type": "application/json", ...headers };
    return inbox(new Request(`http://localhost/admin/held/approvals${path}`, { ...init, headers: all }));
  }
  const approve = (init = {}) => send(`/${id}/approve`, { method: "POST", ...init });
  return { id, send, approve, runs: async (body) => (await propose(body)).status === "admitted" };
}

test("a reviewer's approval releases the call once, in their name", async () => {
  const { approve, runs } = await hold();
  expect(await (await approve()).json()).toMatchObject({ status: "approved", by: "rae" });
  expect([await runs("Other"), await runs(), await runs()]).toEqual([false, true, false]);
});

test("vouching makes the value known for later calls", async () => {
  const { approve, runs } = await hold();
  await approve({ body: '{"vouch":0}' });
  expect(await runs("Other")).toBe(true);
});

test.each([
  ["the agent's token", { headers: { "x-api-key": TOKENS.agent } }, 403],
  ["no token", { headers: { "x-api-key": "" } }, 401],
  ["another tenant's reviewer", { headers: { "x-api-key": TOKENS.foreign } }, 404],
  ["another site", { headers: { origin: "http://localhost:3000" } }, 403],
  ["a rebound name", { headers: { host: "rebound.test" } }, 403],
  ["a link", { method: "GET" }, 405],
  ["a form", { headers: { "content-type": "text/plain" } }, 415],
  ["a large body", { body: " ".repeat(2000) }, 413],
  ["a name of the client's choosing", { body: '{"by":"boss"}' }, 400],
  ["a suspect that does not exist", { body: '{"vouch":5}' }, 400],
])("%s releases nothing", async (_, init, status) => {
  const { approve, runs } = await hold();
  expect((await approve(init)).status).toBe(status);
  expect(await runs()).toBe(false);
});

test("a denial cannot be turned into an approval", async () => {
  const { id, send, approve, runs } = await hold();
  await send(`/${id}/deny`, { method: "POST" });
  expect([(await approve()).status, await runs()]).toEqual([409, false]);
});

test("a reviewer lists their own tenant's approvals only", async () => {
  const { send } = await hold();
  const listed = async (token) => (await (await send("", { headers: { "x-api-key": token } })).json()).approvals;
  expect(await listed(TOKENS.reviewer)).toHaveLength(1);
  expect(await listed(TOKENS.foreign)).toEqual([]);
});

test.each([
  [{ principal: "rae", tenant: "acme" }, 200],
  [{ principal: "rae" }, 401],
  [undefined, 401],
])("the host app's reviewer %o gets %i", async (reviewer, status) => {
  const { send } = await hold({ reviewer: () => reviewer });
  expect((await send("")).status).toBe(status);
});
