import { expect, test } from "vitest";
import { Protection } from "../adapters/shared/protection.js";
import { office } from "./testing/office.js";

const WHO = { id: "other", principal: "ana" };
const schema = (properties, more = {}) => ({ tools: { count: { schema: { type: "object", properties, ...more } } } });

test.each([
  [{ authorise: () => false }, "authorize"],
  [{ releases: {} }, "release"],
  [{ grant: { amounts: { pya: { amount: 1 } } } }, "pay"],
  [{ grant: { resources: { channels: ["general"] } } }, "channel"],
  [{ policy: { kinds: { emial: { named: "never" } } } }, "email"],
  [{ policy: { kinds: { pasword: { named: "called" } } } }, "password"],
  [schema({ n: { anyOf: [{ maximun: 5 }] } }), "maximum"],
  [schema({}, { requierd: ["n"] }), "required"],
])("a slip in %j opens no session", async (options, meant) => {
  await expect(office(options)).rejects.toThrow(`did you mean "${meant}"`);
});

test("nor does one in a session's options, a later grant or an adapter's remote tools", async () => {
  const { guard, session } = await office();
  for (const key of ["grants", "tenantId", "tenant_id", "histroy"]) {
    await expect(guard.session({ ...WHO, [key]: "x" })).rejects.toThrow(`no option "${key}"`);
  }
  await expect(session.narrow({ amounts: { pya: { amount: 1 } } })).rejects.toThrow('"pay"');
  expect(() => new Protection(session, { remote: ["read_inbx"] })).toThrow('"read_inbox"');
});

test("names that are no slips pass", async () => {
  const properties = { maximun: { type: "number", title: "n", "x-type": 1, default: { tpye: 1 } } };
  const { guard, session, attempt } = await office({
    ...schema(properties),
    grant: { amounts: { refund: { amount: 1 } } },
    hooks: [],
  });
  expect(new Protection(session, { remote: ["read_inbox", "send_inbox", "read_inbox2"] }).remote.size).toBe(3);
  expect(await attempt("count", { maximun: 1 })).toBe("ran");
  expect(await guard.session({ ...WHO, locale: "es", brand: "Acme", tenant: "acme", tenantId: 7 })).toMatchObject({
    tenant: "acme",
  });
});

test.each(["inputSchema", "input_schema"])("a definition's %s is enforced", async (key) => {
  const { session, attempt } = await office();
  const definition = { name: "read_news", [key]: { type: "object", properties: { page: { type: "number" } } } };
  expect((await session.offer([definition]))[0]).toBe(definition);
  expect(await attempt("read_news", { page: 1 })).toBe("ran");
  expect(await attempt("read_news", { page: 1, more: true })).not.toBe("ran");
});

test.each(["$[*].tenant", "$.*['tenant']"])("with %s, a row that names no tenant is withheld", async (tenant) => {
  const { session } = await office({ tools: { rows: { returns: { tenant } } } });
  const read = (rows) => session.call("rows", {}, () => rows);
  expect(await read([{ tenant: "acme" }])).toMatchObject({ status: "done" });
  expect(await read([])).toMatchObject({ status: "done" });
  expect(JSON.stringify(await read([{ tenant: "acme" }, { name: "CANARY" }]))).not.toContain("CANARY");
});

test.each([
  ["$[*].owners[0].tenant", { owners: [{ tenant: "acme" }] }],
  ["$[*].rows[*].tenant", { rows: [{ tenant: "acme" }] }],
])("with %s, so is an item that lacks the list", async (tenant, own) => {
  const { session } = await office({ tools: { rows: { returns: { tenant } } } });
  const statusOf = async (rows) => (await session.call("rows", {}, () => rows)).status;
  expect([await statusOf([own]), await statusOf([own, { name: "CANARY" }])]).toEqual(["done", "refused"]);
});
