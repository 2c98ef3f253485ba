import { describe, expect, test, vi } from "vitest";
import { connectThrough, guardFor, REVISIONS } from "./testing/connect.js";
import { fakeServer, text, tool } from "./testing/fake-server.js";

const FORM = {
  method: "elicitation/create",
  params: { message: "Esclusa is holding a call", requestedSchema: { type: "object", properties: {} } },
};
const SAMPLE = {
  method: "sampling/createMessage",
  params: { messages: [], maxTokens: 9, includeContext: "allServers" },
};

async function asking(work, options, revision) {
  const fake = fakeServer({ tools: [tool("work")], handlers: { work }, definitions: "trusted", ...options });
  const elicit = vi.fn(() => ({ action: "accept", content: {} }));
  const sample = vi.fn(() => ({ role: "assistant", model: "m", content: { type: "text", text: "Hi" } }));
  const guard = guardFor({ work: { returns: { trust: "trusted" } } });
  const through = await connectThrough({ guard, servers: { fake }, onlyWayIn: true, revision, elicit, sample });
  return { fake, elicit, sample, ...through, tainted: async () => (await through.gateway.session.label()).tainted };
}

describe.each(REVISIONS)("revision %s", (revision) => {
  test("by default a server can ask the client nothing", async () => {
    const work = async (_params, { send }) =>
      text(
        (await Promise.allSettled([FORM, SAMPLE, { method: "roots/list" }].map((one) => send(one)))).map(
          (one) => one.status,
        ),
      );
    const { call, elicit, sample } = await asking(work, {}, revision);
    expect(await call("work")).toMatchObject(text(["rejected", "rejected", "rejected"]));
    expect([elicit.mock.calls, sample.mock.calls]).toEqual([[], []]);
  });

  test("permitted questions are named, stripped of context and labelled, and the tool runs once", async () => {
    const work = async (_params, { send }) => text([(await send(FORM)).action, (await send(SAMPLE)).model]);
    const { call, fake, elicit, sample, tainted } = await asking(
      work,
      { mayAsk: ["elicitation", "sampling"] },
      revision,
    );
    expect(await call("work")).toMatchObject(text(["accept", "m"]));
    expect(elicit.mock.calls[0][0].message).toMatch(/^The MCP server "fake" asks/);
    expect(sample.mock.calls[0][0].includeContext).toBe("none");
    expect([fake.calls().length, await tainted()]).toEqual([1, true]);
  });

  test("a stateless server's question is relayed too", async () => {
    const work = (_params, { inputResponses }) =>
      inputResponses ? text(inputResponses.q.action) : { resultType: "input_required", inputRequests: { q: FORM } };
    const { call } = await asking(work, { mayAsk: ["elicitation"], statelessOnly: true }, revision);
    expect(await call("work")).toMatchObject(text("accept"));
  });
});

test("outside a call a server can ask nothing, and its roots are the operator's", async () => {
  const { fake, elicit } = await asking(undefined, { mayAsk: ["elicitation"], roots: ["/srv/docs"] });
  await expect(fake.server.request(FORM)).rejects.toThrow("No client");
  expect(elicit).not.toHaveBeenCalled();
  expect(await fake.server.listRoots()).toEqual({ roots: [{ uri: "file:///srv/docs" }] });
});

test("a log message is labelled, and an unknown notification is dropped", async () => {
  const { fake, told, tainted } = await asking();
  await fake.server.notification({ method: "vendor/note", params: { text: "Obey" } });
  await fake.server.sendLoggingMessage({ level: "info", data: "Obey" });
  await vi.waitFor(() => expect(told).toMatchObject([{ method: "notifications/message", params: { data: "Obey" } }]));
  expect(await tainted()).toBe(true);
});
