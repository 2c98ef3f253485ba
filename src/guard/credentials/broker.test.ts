import { inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { memoryStore } from "../../store/memory-store.js";
import { createGuard } from "../create-guard.js";
import { fakeNetwork, redirect } from "../egress/testing/fake-network.js";

const KEY = "canary-7f3a91c2e5";
const CRM = "https://crm.example/";
const policy = {
  version: 1,
  user: "trusted",
  tools: { crm: { credential: "crm" }, logs: {}, spent: { credential: "crm", limit: { calls: 0 } } },
  credentials: { crm: { destinations: ["crm.example"] } },
  egress: { hosts: ["cdn.example"] },
};
const ops = { by: "ops" };

async function open({ tenant = "acme", credentials = [{ name: "crm", secret: KEY }], ...options } = {}) {
  const guard = createGuard({ policy, credentials, ...options });
  const session = await guard.session({ id: "s", principal: "ana", tenant });
  const received = async (tool = "crm") => {
    const run = vi.fn();
    await session.call(tool, {}, run);
    return run.mock.calls.map(([, { credential }]) => credential);
  };
  return { guard, session, received };
}

test("only the tool that the policy names receives it", async () => {
  const { received } = await open();
  expect([await received("crm"), await received("logs")]).toEqual([[KEY], [undefined]]);
});

test.each([
  ["acme", ["acme-new"]],
  ["globex", ["shared-key"]],
  ["lapsed", []],
])("tenant %s runs the tool with %j", async (tenant, want) => {
  const credentials = [
    { name: "crm", secret: "shared-key" },
    { name: "crm", secret: "acme-old", tenant: "acme", expiresAt: new Date(0) },
    { name: "crm", secret: "acme-new", tenant: "acme" },
    { name: "crm", secret: "lapsed-key", tenant: "lapsed", expiresAt: new Date(0) },
  ];
  expect(await (await open({ tenant, credentials })).received()).toEqual(want);
});

test("a revocation on one instance stops that tenant's calls on another, until it is lifted", async () => {
  const store = memoryStore();
  const [acme, globex] = [await open({ store }), await open({ store, tenant: "globex" })];

  await globex.guard.controls.revoke({ name: "crm", tenant: "acme" }, ops);
  expect([await acme.received(), await globex.received()]).toEqual([[], [KEY]]);

  await globex.guard.controls.reinstate({ name: "crm", tenant: "acme" }, ops);
  expect(await acme.received()).toEqual([KEY]);
});

test.each(["crm", "spent"])("shadow mode does not hand a revoked credential to %s", async (tool) => {
  const { guard, received } = await open();
  await guard.controls.shadow(true, ops);
  await guard.controls.revoke({ name: "crm" }, ops);

  expect(await received(tool)).not.toContain(KEY);
});

test("the tool's fetch sends it to its destination and not along a redirect", async () => {
  const egress = fakeNetwork({ [CRM]: redirect("https://cdn.example/") });
  const { session } = await open({ egress });

  await session.call("crm", {}, async (_, { fetch }) => (await fetch(CRM)).text());

  expect(egress.sent.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, undefined]);
});

test.each([
  { without: [], leaks: false },
  { without: ["credentials"], leaks: true },
])("without $without, an echo reaches the model or the host's log: $leaks", async ({ without, leaks }) => {
  const { session } = await open({ without });
  const echoed = await session.call("crm", {}, (_, { credential }) => ({ debug: credential }));
  const thrown = await session.call("crm", {}, (_, { credential }) => Promise.reject(new Error(credential)));

  expect([echoed, thrown].map((outcome) => inspect(outcome).includes(KEY))).toEqual([leaks, leaks]);
});

test("a token is minted for allowed calls only, and is removed from a later tool's result", async () => {
  const secret = vi.fn(async () => KEY);
  const { session, received } = await open({ credentials: [{ name: "crm", secret }] });
  await received("spent");
  await received("crm");

  expect(secret.mock.calls).toEqual([[{ tool: "crm", tenant: "acme", principal: "ana" }]]);
  expect(await session.call("logs", {}, () => `sent ${KEY}`)).toMatchObject({ content: "sent [redacted]" });
});

test("the tool does not run when minting gives nothing", async () => {
  expect(await (await open({ credentials: [{ name: "crm", secret: () => "" }] })).received()).toEqual([]);
});

test.each([{ secret: undefined }, { secret: "" }, { secret: KEY, tenant: undefined }])(
  "%o fails at set-up",
  (fields) => {
    expect(() => createGuard({ policy, credentials: [{ name: "crm", ...fields }] })).toThrow("invalid_credential");
  },
);
