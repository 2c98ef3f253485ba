import { expect, test, vi } from "vitest";
import { createGuard } from "./create-guard.js";

// What the guard remembers of a text is shared by every session in the process, and must carry no authority.

const PAGE = "https://docs.acme.example/travel";
const TOOLS = { read: {}, fetch: { sink: "network", targets: { url: "url" } } };
const ARGS = JSON.stringify({ url: PAGE });

function open(policy) {
  const guard = createGuard({ policy: { version: 1, user: "trusted", tools: TOOLS, ...policy } });
  return (id) => guard.session({ id, principal: "ana" });
}

async function fetches(session, result) {
  const fetch = vi.fn();
  await session.call("read", "{}", () => result);
  await session.call("fetch", ARGS, fetch);
  return fetch.mock.calls.length;
}

test("a link is known only to the session that read it, under a policy that allows its host", async () => {
  const allowing = open({ allow: { url: ["https://docs.acme.example/"] } });
  expect(await fetches(await allowing("first"), `See ${PAGE}`)).toBe(1);
  expect(await fetches(await allowing("second"), "See nothing")).toBe(0);
  expect(await fetches(await open({})("first"), `See ${PAGE}`)).toBe(0);
});

test("arguments that fitted one policy's limit are measured again under another", async () => {
  const run = vi.fn();
  await (await open({})("chat")).call("fetch", ARGS, run);
  const outcome = await (await open({ maxBytes: 10 })("chat")).call("fetch", ARGS, run);
  expect([outcome.decision.reason, run.mock.calls.length]).toEqual(["too_large", 1]);
});

test("a tool cannot change the arguments that the next call with the same text gets", async () => {
  const session = await open({})("chat");
  const text = '{"filter":{"ids":[1]}}';
  await session.call("read", text, (args) => args.filter.ids.push(2));
  expect(await session.call("read", text, (args) => args)).toMatchObject({ result: { filter: { ids: [1] } } });
});
