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
