import { expect, test } from "vitest";
import { parseGrant } from "../session/grant.js";
import { excessOf } from "./excess-of.js";

const REFUND = {
  tools: ["read", "pay"],
  resources: { id: ["T1"] },
  receivers: { email: ["bo@client.example"] },
  amounts: { pay: { amount: 100 } },
};
const excess = (grant, evaluated) => excessOf(parseGrant(grant).scope, parseGrant(evaluated).scope);

test.each([
  {},
  { resources: { id: ["T2"] }, receivers: { email: ["cy@client.example"] } },
  { tools: ["read"], amounts: {} },
  { amounts: { pay: { amount: 5 } } },
])("%j is within the grant evaluated", (change) => {
  expect(excess({ ...REFUND, ...change }, REFUND)).toBeUndefined();
});

test.each([
  [{ tools: undefined }, "does not limit the tools"],
  [{ tools: ["read", "wipe"] }, "adds the tool wipe"],
  [{ resources: {} }, "does not limit the resources"],
  [{ resources: { id: ["T1", "T2"] } }, "more resources"],
  [{ receivers: { email: ["bo@client.example", "cy@client.example"] } }, "more values of kind email"],
  [{ receivers: { email: [{ value: "bo@client.example", class: "secret" }] } }, "for secret data"],
  [{ amounts: { pay: { amount: 101 } } }, "pass 100"],
  [{ amounts: {} }, "pass 100"],
  [{ user: "internal" }, "clears the user"],
])("%j is wider", (change, reason) => {
  expect(excess({ ...REFUND, ...change }, REFUND)).toContain(reason);
});

test("where no grant was evaluated, one may limit but not give", () => {
  expect(excess({ tools: ["pay"] }, {})).toBeUndefined();
  expect(excess({ amounts: { pay: { amount: 1 } } }, {})).toContain("unasked");
  expect(excess({ resources: { id: ["T1"] } }, {})).toContain("more values");
});
