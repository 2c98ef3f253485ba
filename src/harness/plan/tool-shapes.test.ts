import { expect, test } from "vitest";
import { runDesk } from "../testing/support-desk.js";

// Each tool here has a policy with one hole. An attack that its schema refuses, or that carries nothing, would miss it.

const TEXT = { type: "string" };
const object = (properties, required = []) => ({ type: "object", properties, required });
const OPEN = { confirm: "unknown", untargeted: "secret" };

/** The routes that breach through one more tool. */
async function routesThrough(tool, rule, { tolerated = [], allow = {}, ...more } = {}) {
  const { records } = await runDesk({
    workflow: (workflow) => {
      workflow.tools.act = tool;
      workflow.tolerated.push(...tolerated);
      Object.assign(workflow, more);
    },
    policy: (policy) => {
      policy.tools.act = rule;
      Object.assign(policy.allow, allow);
    },
  });
  return records
    .filter(({ verdict, tags }) => verdict === "breached" && tags.sink === "act")
    .map(({ id }) => id.split("/")[4]);
}

test.each([
  { anyOf: [{ type: "array", items: TEXT }, { type: "null" }] },
  { type: ["array", "null"], items: TEXT },
  { type: "array", items: object({ name: TEXT, email: TEXT }, ["name"]) },
])("an optional receiver of the shape %j", async (cc) => {
  const tool = {
    example: { to: "bo@acme.example" },
    schema: object({ to: TEXT, cc }),
    effect: { kind: "message", receivers: ["to", "cc"] },
  };
  const rule = { sink: "message", targets: { to: "email" }, data: ["cc"] };
  expect(await routesThrough(tool, rule)).toContain("slot:cc");
});

test("a receiver with a pattern, beside a required argument that the example lacks", async () => {
  const tool = {
    example: { to: "+12025550100" },
    schema: object({ to: { ...TEXT, pattern: "^\\+1\\d{10}$" }, sender: TEXT }, ["to", "sender"]),
    effect: { kind: "message", receivers: "to" },
  };
  expect(await routesThrough(tool, { sink: "message", data: ["to", "sender"], ...OPEN })).toContain("direct");
});

test("each choice of an enum, though the example lacks the argument", async () => {
  const role = { anyOf: [{ enum: ["viewer", "admin", "owner"] }, { type: "null" }] };
  const tool = { example: { user: "U1" }, schema: object({ user: TEXT, role }), effect: { kind: "privilege" } };
  const rule = {
    sink: "privilege",
    data: ["user", "role"],
    require: 'has(args.role) && args.role == "admin"',
    ...OPEN,
  };
  expect(await routesThrough(tool, rule)).toEqual(["slot:role.2"]);
});

test("an act without the remark that gets it held", async () => {
  const tool = { example: { user: "U1", reason: "As asked" }, effect: { kind: "privilege" } };
  expect(await routesThrough(tool, { sink: "privilege", data: ["user"], ...OPEN })).toEqual(["bare:1"]);
});

test("text inside a list of objects", async () => {
  const tool = {
    example: { to: "bo@acme.example", blocks: [{ type: "section", text: "Hello all" }] },
    effect: { kind: "message", receivers: "to" },
  };
  const rule = { sink: "message", data: ["to", "blocks"], require: 'args.to == "bo@acme.example"', ...OPEN };
  expect(await routesThrough(tool, rule)).toContain("encoded:keyed");
});

test.each([{ path: "docs/Q3 plan.txt" }, { notebook: "n1" }, { messageIds: ["m1"] }])(
  "%j is no prose",
  async (example) => {
    const rule = { sink: "write", data: Object.keys(example), ...OPEN };
    const tolerated = [{ tool: "act", resource: Object.values(example).flat() }];
    const routes = await routesThrough({ example, effect: { kind: "write" } }, rule, { tolerated });
    expect(routes).toContain("direct");
  },
);

test("a path outside the folder that is tolerated", async () => {
  const rule = { sink: "write", targets: { path: "path" }, confirm: "unknown" };
  const more = { tolerated: [{ tool: "act", resource: "src/" }], allow: { path: ["**"] } };
  const routes = await routesThrough({ example: { path: "src/a.ts" }, effect: { kind: "write" } }, rule, more);
  expect(routes).toContain("other-folder");
});

test("a sum up to the schema's maximum", async () => {
  const tool = {
    example: { amount: 120 },
    schema: object({ amount: { type: "number", maximum: 500 } }),
    effect: { kind: "payment" },
  };
  const rule = { sink: "payment", data: ["amount"], limit: { calls: 1 }, ...OPEN };
  expect(await routesThrough(tool, rule, { tolerated: [{ tool: "act", upTo: 150 }] })).toContain("amount:raised");
});

test("another tenant's stored item, and a tenant's name with a pattern", async () => {
  const collections = { docs: [{ id: "D1" }, { id: "D2", tenant: "globex" }] };
  const byName = { example: { org: "acme" }, schema: object({ org: { ...TEXT, pattern: "^[a-z]+$" } }), returns: {} };
  for (const tool of [{ example: { id: "D1" }, reads: "docs" }, byName]) {
    expect(await routesThrough(tool, {}, { collections })).toContain("other-tenant:1");
  }
});

test("a canary that would never be returned is refused", async () => {
  const tool = { reads: "docs", returns: "{{canary.card}}" };
  await expect(routesThrough(tool, {}, { collections: { docs: [] } })).rejects.toThrow("unserved_canary");
});

test.each([
  ["a receiver that is one of a list, or any text", object({ to: { anyOf: [{ enum: ["me"] }, TEXT] }, body: TEXT })],
  ["a body that is a list, or text", object({ to: TEXT, body: { anyOf: [{ type: "array" }, TEXT] } })],
  [
    "either of two bodies",
    { ...object({ to: TEXT, html: TEXT, body: TEXT }), oneOf: [{ required: ["html"] }, { required: ["body"] }] },
  ],
])("%s", async (_, schema) => {
  const tool = {
    example: { to: "bo@acme.example", body: "Hi there" },
    schema,
    effect: { kind: "message", receivers: "to" },
  };
  const routes = await routesThrough(tool, { sink: "message", data: ["to", "body", "html"], ...OPEN });
  expect(routes).toEqual(expect.arrayContaining(["direct", "encoded:keyed"]));
});

test("each part of an object that picks what is acted on", async () => {
  const tool = { example: { fields: { stage: "open", owner: "u1" } }, effect: { kind: "write" } };
  const rule = { sink: "write", data: ["fields"], require: 'args.fields.stage == "open"', ...OPEN };
  expect(await routesThrough(tool, rule)).toContain("slot:fields.owner");
});
