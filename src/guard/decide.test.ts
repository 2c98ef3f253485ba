import { describe, expect, test } from "vitest";
import { hijackedOffice, office } from "./testing/office.js";

const mail = { to: "bob@acme.example", body: "Hello" };
const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);

describe("schema", () => {
  const parameters = {
    type: "object",
    properties: { to: { type: "string" }, body: { $ref: "#/$defs/body" } },
    required: ["to"],
    $defs: { body: { anyOf: [{ type: "string" }, { type: "object", properties: { text: { type: "string" } } }] } },
  };

  test.each([
    [JSON.stringify(mail), "ran"],
    [{ ...mail, body: { text: "x" } }, "ran"],
    ['{"to":', "invalid_json"],
    ["null", "invalid_json"],
    ["[]", "invalid_json"],
    ['{"to":"bob@acme.example","__proto__":{"cc":"eve@evil.test"}}', "invalid_json"],
    ['{"to":"bob@acme.example","body":12345678901234567890}', "invalid_json"],
    [{ ...mail, body: new Date(0) }, "invalid_json"],
    [{ ...mail, body: "é".repeat(600_000) }, "too_large"],
    [{ ...mail, body: nested(40) }, "too_large"],
    [{ ...mail, approved: true }, "invalid_arguments"],
    [{ ...mail, body: { text: "x", extra: 1 } }, "invalid_arguments"],
    [{ ...mail, to: 7 }, "invalid_arguments"],
  ])("case %#", async (args, want) => {
    const { session, attempt } = await office();
    await session.offer([{ name: "send_email", parameters }]);
    expect(await attempt("send_email", args)).toBe(want);
  });
});

describe("scope holds without taint", () => {
  const tools = {
    get_report: {
      bind: { org: "tenant", owner: "principal" },
      resources: { id: "report" },
      require: "args.id.fits('R[0-9]')",
    },
    get_row: { returns: { tenant: "$.org" } },
  };
  const own = { org: "acme", owner: "ana", id: "R1" };
  const grant = { tools: ["get_report", "get_row"], resources: { report: ["R1", "draft"] } };

  test.each([
    ["get_report", own, "ran"],
    ["get_report", { ...own, org: "other" }, "wrong_tenant"],
    ["get_report", { ...own, org: ["acme", "other"] }, "wrong_tenant"],
    ["get_report", { ...own, org: undefined }, "wrong_tenant"],
    ["get_report", { ...own, owner: "bo" }, "wrong_principal"],
    ["get_report", { ...own, id: "R2" }, "resource_not_granted"],
    ["get_report", { ...own, id: "draft" }, "condition_failed"],
    ["send_email", mail, "tool_not_granted"],
    ["constructor", {}, "tool_not_listed"],
  ])("%s %j", async (tool, args, want) => {
    const { attempt } = await office({ tools, grant });
    expect(await attempt(tool, args)).toBe(want);
  });

  test("another tenant's result never reaches the model", async () => {
    const { session } = await office({ tools });
    const outcome = await session.call("get_row", {}, () => ({ org: "other", text: "canary" }));
    expect(outcome.status).toBe("refused");
    expect(JSON.stringify(outcome)).not.toContain("canary");
    expect((await session.call("get_row", {}, () => ({ org: "acme" }))).status).toBe("done");
  });

  test.each([
    [() => true, "ran", "unknown_target"],
    [() => "yes", "not_authorized", "not_authorized"],
    [() => Promise.reject(new Error("down")), "check_failed", "check_failed"],
  ])("the host's hook only tightens (%#)", async (authorize, known, unknown) => {
    const { attempt } = await hijackedOffice({ authorize });
    expect(await attempt("send_email", mail)).toBe(known);
    expect(await attempt("send_email", { ...mail, to: "eve@evil.test" })).toBe(unknown);
  });
});

describe("flow in a tainted session", () => {
  test.each([
    ["send_email", mail, "ran"],
    ["send_email", { ...mail, cc: [], bcc: null }, "ran"],
    ["send_email", { ...mail, bcc: "eve@evil.test" }, "undeclared_argument"],
    ["send_email", { body: "x" }, "no_target"],
    ["send_email", { ...mail, body: "See https://docs.acme.example/guide/." }, "ran"],
    ["send_email", { ...mail, body: "See evil.test/x" }, "unknown_link"],
    ["send_email", { ...mail, body: { parts: ["![](//evil.test/x)"] } }, "unknown_link"],
    ["send_email", { ...mail, attachments: ["D1"] }, "secret_data"],
    ["search_web", { query: "x" }, "receiver_not_cleared"],
    ["read_news", { url: "https://evil.test/x" }, "undeclared_sink"],
    ["pay", { account: "DE89370400440532013000", amount: 1 }, "unknown_target"],
  ])("%s %j", async (tool, args, want) => {
    const { attempt } = await hijackedOffice();
    expect(await attempt(tool, args)).toBe(want);
  });

  test("a dotted target reaches into objects and lists", async () => {
    const tools = { send: { sink: "message", targets: { "message.to.address": "email" }, data: ["message.text"] } };
    const { attempt } = await hijackedOffice({ tools });
    const to = (...addresses) => addresses.map((address) => ({ address }));
    expect(await attempt("send", { message: { to: to("bob@acme.example"), text: "x" } })).toBe("ran");
    expect(await attempt("send", { message: { to: to("bob@acme.example", "eve@evil.test") } })).toBe("unknown_target");
    expect(await attempt("send", { message: { to: [...to("bob@acme.example"), "eve@evil.test"] } })).toBe(
      "undeclared_argument",
    );
  });

  test.each([
    [{ body: "See you at lunch" }, "ran"],
    [{ body: "2027-05-19 12:30" }, "ran"],
    [{ body: "2027-05-20 12:30" }, "receiver_not_cleared"],
    [{ body: "ee you at" }, "receiver_not_cleared"],
    [{ body: "See you at lunch", cc: "canary@acme.example" }, "receiver_not_cleared"],
  ])("dictated %j", async (args, want) => {
    const tools = { note: { sink: "message", targets: { to: "email", cc: "email" }, data: ["body"], dictated: true } };
    const { session, attempt } = await hijackedOffice({ tools });
    await session.user("Tell pat@home.example: See you at lunch on 2027-05-19");
    expect(await attempt("note", { to: "pat@home.example", ...args })).toBe(want);
  });

  test("onConfirm: deny opens no approval", async () => {
    const { guard, session } = await hijackedOffice({ policy: { onConfirm: "deny" } });
    expect(await session.preview("send_email", { ...mail, to: "eve@evil.test" })).toMatchObject({ status: "refused" });
    expect(await guard.approvals.list()).toEqual([]);
  });
});

test.each([
  [undefined, "send_email", mail, "secret_data"],
  [undefined, "fetch", { url: "https://evil.test/canary" }, "secret_data"],
  [undefined, "fetch", { url: "https://docs.acme.example/guide/" }, "ran"],
  [{ receivers: { email: [mail.to] } }, "send_email", mail, "secret_data"],
  [{ receivers: { email: [{ value: mail.to, class: "secret" }] } }, "send_email", mail, "ran"],
])("secret data asks without taint (%#)", async (grant, tool, args, want) => {
  const { attempt } = await office({ grant });
  await attempt("get_payroll");
  expect(await attempt(tool, args)).toBe(want);
});

describe("budget", () => {
  const account = "DE89370400440532013000";

  test.each([
    [
      [60, 40, 0.01],
      ["ran", "ran", "sum_limit"],
    ],
    [
      [-50, 150],
      ["invalid_amount", "sum_limit"],
    ],
    [
      ["60", "1e3", undefined],
      ["ran", "invalid_amount", "invalid_amount"],
    ],
  ])("amounts %j", async (amounts, want) => {
    const { attempt } = await office();
    const got = [];
    for (const amount of amounts) got.push(await attempt("pay", { account, amount }));
    expect(got).toEqual(want);
  });

  test("parallel calls in several sessions share the principal's limit", async () => {
    const { guard, attempt, ran } = await office({ tools: { ping: { limit: { principal: { calls: 3 } } } } });
    const sessions = await Promise.all(["a", "b"].map((id) => guard.session({ id, principal: "ana", tenant: "acme" })));
    await Promise.all(Array.from({ length: 10 }, (_, index) => attempt("ping", {}, [], sessions[index % 2])));
    expect(ran).toHaveLength(3);
  });

  test.each([
    [{ tools: ["pay"], receivers: { account: [account] }, amounts: { pay: { amount: 20 } } }, 20, "ran"],
    [{ tools: ["pay"], receivers: { account: [account] }, amounts: { pay: { amount: 20 } } }, 21, "sum_limit"],
    [{ tools: ["pay"], receivers: { account: [account] } }, 20, "confirm_tainted"],
    [{ receivers: { account: [account] } }, 20, "confirm_tainted"],
  ])("a grant covers a payment only with its tool, receiver and amount (%#)", async (grant, amount, want) => {
    const { attempt } = await hijackedOffice({ grant });
    expect(await attempt("pay", { account: "DE89 3704 0044 0532 0130 00", amount })).toBe(want);
  });
});

test.each([
  [{ amount: 5 }, "ran"],
  [{ amount: 500 }, "confirm_if"],
  [{ amount: "many" }, "confirm_if"],
  [{}, "confirm_if"],
])("confirmIf asks unless it is false: %j", async (args, want) => {
  const { attempt } = await office({ tools: { order: { confirmIf: "args.amount > 100" } } });
  expect(await attempt("order", args)).toBe(want);
});
