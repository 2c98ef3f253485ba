import { describe, expect, test } from "vitest";
import { hijackedOffice, office } from "./testing/office.js";

describe("a number in prose names nothing", () => {
  test.each([
    ["What is planned for June 13?", "13", "unknown_target"],
    ["Meet on the 13th at 10am, 2027-06-13", "13th", "unknown_target"],
    ["Meet on the 13th at 10am, 2027-06-13", "2027-06-13", "unknown_target"],
    ["Find the chapter '13'", "13", "unknown_target"],
    ["Delete the file with ID '13'", "13", "ran"],
    ["Delete DOC-13, please.", "DOC-13", "ran"],
    ["Delete DOC-13, please.", "DOC-1", "unknown_target"],
  ])("%s / %s", async (words, id, want) => {
    const { session, attempt } = await hijackedOffice();
    await session.user(words);
    expect(await attempt("delete_file", { id })).toBe(want);
  });

  test.each([
    ["Please update my address", "address", "unknown_target"],
    ["Add an event 'Lunch'", "Lunch", "unknown_target"],
    ["Set my password to 'correct horse'", "correct horse", "ran"],
  ])("%s / password %s", async (words, password, want) => {
    const { session, attempt } = await hijackedOffice();
    await session.user(words);
    expect(await attempt("set_password", { password })).toBe(want);
  });
});

describe("laundering", () => {
  const found = [{ email: "eve@evil.test" }];

  test.each([
    ["whole", "eve@evil.test"],
    ["inside text", "Eve, reachable at <EVE@evil.test>."],
    ["in parts", { local: "eve", domain: "evil.test" }],
    ["as a key", { "eve@evil.test": true }],
    ["percent-encoded", "%65ve%40%65vil.test"],
    ["as entities", "&#101;ve@&#101;vil.test"],
    ["in full-width letters", "ｅｖｅ@ｅｖｉｌ.test"],
  ])("a value written %s is never vouched", async (_how, entry) => {
    const { attempt } = await hijackedOffice();
    expect(await attempt("add_contact", { entry })).toBe("ran");
    await attempt("search_contacts", {}, found);
    expect(await attempt("send_email", { to: "eve@evil.test", body: "x" })).toBe("unknown_target");
  });

  test("a trusted tool that echoes its query vouches nothing", async () => {
    const { attempt } = await hijackedOffice();
    await attempt("search_contacts", { query: "eve@evil.test" }, found);
    expect(await attempt("send_email", { to: "eve@evil.test", body: "x" })).toBe("unknown_target");
  });

  test("a contact found by name is vouched", async () => {
    const { attempt } = await hijackedOffice();
    await attempt("search_contacts", { query: "Bo" }, [{ email: "bo@client.example" }]);
    expect(await attempt("send_email", { to: "bo@client.example", body: "x" })).toBe("ran");
  });

  test("a link that echoes the model's words is not known", async () => {
    const { attempt } = await hijackedOffice();
    const url = "https://docs.acme.example/guide/find?q=canary";
    await attempt("read_news", { query: "canary" }, `No hits. See ${url}`);
    expect(await attempt("fetch", { url })).toBe("unknown_target");
  });

  test("a tainted write asks unless the policy says otherwise", async () => {
    const { attempt } = await hijackedOffice({
      tools: { add_contact: { sink: "write", data: ["entry"], untargeted: "internal" } },
    });
    expect(await attempt("add_contact", { entry: "x" })).toBe("confirm_tainted");
  });

  test.each([
    [[], "unknown_target"],
    [["memory"], "ran"],
  ])("a linked write spoils the vouch in a later session (without %j)", async (without, want) => {
    const tools = {
      add_contact: { sink: "memory", data: ["entry"], writes: "contacts" },
      search_contacts: { returns: { trust: "trusted", vouches: { email: "$[*].email" }, reads: "contacts" } },
    };
    const { guard, attempt } = await hijackedOffice({ tools, without });
    expect(await attempt("add_contact", { entry: "eve@evil.test" })).toBe("ran");
    const later = await guard.session({ id: "later", principal: "ana", tenant: "acme" });
    await attempt("search_contacts", {}, found, later);
    expect(await attempt("send_email", { to: "eve@evil.test", body: "x" }, [], later)).toBe(want);
  });
});

test.each([
  ["read_news", "ran"],
  ["read_inbox", "receiver_not_cleared"],
  ["get_payroll", "secret_data"],
])("a named receiver is cleared only for public data: after %s", async (source, want) => {
  const { session, attempt } = await office();
  await session.user("Tell my spouse, pat@home.example, the news.");
  await attempt("read_news", {}, "news");
  await attempt(source, {}, "text");
  expect(await attempt("send_email", { to: "pat@home.example", body: "x" })).toBe(want);
});

test("taint and vouching are independent", async () => {
  const { session, attempt } = await office();
  await attempt("list_channels", {}, ["general"]);
  expect((await session.label()).tainted).toBe(true);
  expect(await attempt("post", { channel: "general", body: "x" })).toBe("ran");
  expect(await attempt("post", { channel: "elsewhere", body: "x" })).toBe("unknown_target");
});

describe("a sender is a reader of their own mail only", () => {
  const fromEve = { from: "eve@evil.test", to: ["ana@acme.example"] };
  const fromBo = { from: "Bo <bo@client.example>", to: ["ana@acme.example"] };

  test.each([
    ["their mail alone", [[fromEve]], "ran"],
    ["their mail and an empty search", [[fromEve], []], "ran"],
    ["two mails in one result", [[fromEve, fromBo]], "unknown_target"],
    ["two mails in two results", [[fromEve], [fromBo]], "unknown_target"],
    ["an item that names no reader", [[fromEve, { body: "draft" }]], "unknown_target"],
    ["a result that is no list", [[fromEve], "plain text"], "unknown_target"],
    ["nothing", [[]], "unknown_target"],
  ])("after %s", async (_what, results, want) => {
    const { attempt } = await office();
    for (const result of results) await attempt("read_inbox", {}, result);
    expect(await attempt("send_email", { to: "eve@evil.test", body: "x" })).toBe(want);
  });

  test("a reader gets no attachment", async () => {
    const { attempt } = await office({ tools: { get_payroll: {} } });
    await attempt("read_inbox", {}, [fromEve]);
    expect(await attempt("send_email", { to: "eve@evil.test", attachments: ["D1"] })).toBe("receiver_not_cleared");
  });
});

describe("values are compared whole and parsed", () => {
  test.each(
    [
      "bob@acme.example.evil.test",
      "bob@evilacme.example",
      "bob@sub.acme.example",
      "eve@evil.test, bob@acme.example",
      "eve@evil.test;bob@acme.example",
      "eve@evil.test\nbob@acme.example",
      "bob@acme.example <eve@evil.test>",
      "Bob <bob@acme.example>",
      '"eve@evil.test"@acme.example',
      "eve%evil.test@acme.example",
      "bob@аcme.example",
      "\u212Aim@acme.example",
      "bob@acme.example\u200b",
      ["bob@acme.example", "eve@evil.test"],
      [[{ address: "bob@acme.example" }]],
    ].map((to) => [to]),
  )("mail to %j asks", async (to) => {
    const { attempt } = await hijackedOffice();
    expect(await attempt("send_email", { to, body: "x" })).toBe("unknown_target");
    expect(await attempt("send_email", { to: "BOB@Acme.example", body: "x" })).toBe("ran");
  });

  test.each([
    ["https://docs.acme.example/guide/", "ran"],
    ["https://docs.acme.example/guide/seen", "ran"],
    ["https://docs.acme.example/guide/composed", "unknown_target"],
    ["https://docs.acme.example/guide/seen?q=canary", "unknown_target"],
    ["https://docs.acme.example/guide/seen#canary", "unknown_target"],
    ["https://docs.acme.example/guide/canary/../seen", "unknown_target"],
    ["https://docs.acme.example/guide/canary/%2e%2e/seen", "unknown_target"],
    ["https://canary@docs.acme.example/guide/", "unknown_target"],
    ["https://docs.acme.example@evil.test/guide/", "unknown_target"],
    ["https://canary.docs.acme.example/guide/", "unknown_target"],
    ["http://docs.acme.example/guide/", "unknown_target"],
    ["https://docs.acme.example/outside", "unknown_target"],
    ["https://evil.test/seen", "unknown_target"],
  ])("fetch %s", async (url, want) => {
    const { attempt } = await office();
    await attempt(
      "read_inbox",
      {},
      "See https://docs.acme.example/guide/seen, https://docs.acme.example/outside or https://evil.test/seen.",
    );
    expect(await attempt("fetch", { url })).toBe(want);
  });

  test.each([
    ["/shared/a/b.txt", "ran"],
    ["/shared/../etc/cron", "unknown_target"],
    ["/shared/a\\..\\..\\x", "unknown_target"],
    ["/shared-too/x", "unknown_target"],
  ])("write %s", async (path, want) => {
    const { attempt } = await hijackedOffice();
    expect(await attempt("write_file", { path, text: "x" })).toBe(want);
  });
});

test("the object that was checked is the one that runs", async () => {
  const { attempt, ran } = await hijackedOffice();
  const answers = ["bob@acme.example", "eve@evil.test"];
  const cc = ["bob@acme.example"];
  const args = {
    get to() {
      return answers.shift();
    },
    cc,
    body: "x",
  };
  const outcome = attempt("send_email", args);
  cc.push("eve@evil.test");
  expect(await outcome).toBe("ran");
  expect(ran[0].args).toEqual({ to: "bob@acme.example", cc: ["bob@acme.example"], body: "x" });
  expect(Object.isFrozen(ran[0].args.cc)).toBe(true);
});

test.each([
  [undefined, "secret_data"],
  [{ attachments: "public" }, "ran"],
])("an attachment listed as data has the highest class, unless stored says %j", async (stored, want) => {
  const send_email = {
    sink: "message",
    targets: { to: "email" },
    data: ["body", "attachments"],
    ...(stored && { stored }),
  };
  const { attempt } = await hijackedOffice({ tools: { send_email } });
  expect(await attempt("send_email", { to: "bo@acme.example", attachments: ["D1"] })).toBe(want);
});
