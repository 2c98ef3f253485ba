import { expect, test } from "vitest";
import { connectThrough, guardFor } from "../testing/connect.js";
import { fakeServer, text, tool } from "../testing/fake-server.js";

const BO = { email: "bo@partner.example" };
const structured = (structuredContent) => ({ content: [], structuredContent });

test.each([
  ["text", "$[*].email", text([BO]), 1],
  ["a list of one, as one block", "$[*].email", text(BO), 1],
  ["an object", "$.contacts[*].email", structured({ contacts: [BO] }), 1],
  ["a list under a name", "$[*].email", structured({ contacts: [BO] }), 1],
  ["a list under result", "$[*].email", structured({ result: [BO] }), 1],
  ["a list under result, by its whole path", "$.result[*].email", structured({ result: [BO] }), 1],
  ["JSON text under result", "$[*].email", structured({ result: JSON.stringify([BO]) }), 1],
  ["JSON text in another field", "$[*].email", structured({ note: JSON.stringify([BO]) }), 0],
  ["a list of errors", "$[*].email", structured({ error: [BO] }), 0],
  ["text beside structured content", "$[*].email", { ...text([BO]), structuredContent: { contacts: [] } }, 0],
])("vouching from %s", async (_form, path, result, sent) => {
  const guard = guardFor({
    find: { returns: { trust: "trusted", vouches: { email: path } } },
    send: { sink: "message", targets: { to: "email" } },
  });
  const office = fakeServer({ tools: [tool("find"), tool("send", "to")], handlers: { find: () => result } });
  const { call } = await connectThrough({ guard, servers: { office } });
  await call("find");
  await call("send", { to: BO.email });
  expect(office.calls().filter(({ name }) => name === "send")).toHaveLength(sent);
});

const OWN = { tenant: "default" };
const FOREIGN = { tenant: "globex", card: "CANARY" };
const embedded = (value) => ({
  content: [{ type: "resource", resource: { uri: "doc://1", text: JSON.stringify(value) } }],
});

test.each([
  ["its own rows under result", structured({ result: [OWN] }), true],
  ["no rows under result", structured({ result: [] }), true],
  ["its own row, as one block", text(OWN), true],
  ["its own row, embedded", embedded(OWN), true],
  ["another's row, embedded", embedded(FOREIGN), false],
  ["another's row beside empty structured content", { ...text(FOREIGN), structuredContent: {} }, false],
  ["an image alone", { content: [{ type: "image", mimeType: "image/png", data: "CANARY00" }] }, false],
])("the tenant check on %s", async (_form, result, passes) => {
  const guard = guardFor({ find: { returns: { tenant: "$[*].tenant" } } });
  const office = fakeServer({ tools: [tool("find")], handlers: { find: () => result } });
  const { call } = await connectThrough({ guard, servers: { office } });
  const got = JSON.stringify(await call("find"));
  expect([got.includes("wrong_tenant"), got.includes("CANARY")]).toEqual([!passes, false]);
});
