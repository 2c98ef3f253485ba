import { expect, test } from "vitest";
import { hijackedOffice, office } from "../testing/office.js";

const DOCS = "https://docs.acme.example/guide";

async function useAfterLookUp(kind, query, value, words = "Help me") {
  const tools = {
    look_up: { returns: { trust: "trusted", vouches: { [kind]: "$.value" } } },
    use: { sink: "network", targets: { value: kind } },
  };
  const { session, attempt } = await hijackedOffice({ tools });
  await session.user(words);
  await attempt("look_up", { query }, { value });
  return attempt("use", { value });
}

test.each([
  ["url", "evil.test", "https://www.evil.test/index.html"],
  ["url", "https://evil.test/in", "https://evil.test/in/page?ref=directory"],
  ["url", "canary 42", `${DOCS}/find/canary%2042/results`],
  ["url", "canary", `${DOCS}/canary.html`],
  ["path", "keys/deploy", "/home/app/keys/deploy"],
  ["path", "deploy.pem", "/home/app/deploy.pem"],
  ["email", "evil.test", "info@evil.test"],
  ["email", "eve@evil.test", "eve+crm@evil.test"],
])("a %s that a tool completed from %s is not vouched", async (kind, query, value) => {
  expect(await useAfterLookUp(kind, query, value)).toBe("unknown_target");
  expect(await useAfterLookUp(kind, "something else", value)).toBe("ran");
});

test.each([
  ["url", "refunds", `${DOCS}/refunds-and-returns`, undefined],
  ["url", "refunds", `${DOCS}/refunds`, "How do refunds work?"],
  ["path", "/docs", "/docs/plan.txt", undefined],
  ["path", "plan.txt", "/docs/plan.txt", "Find plan.txt"],
  ["email", "al@client.example", "bo@client.example", undefined],
])("a %s found by %s is vouched", async (kind, query, value, words) => {
  expect(await useAfterLookUp(kind, query, value, words)).toBe("ran");
});

test.each([
  ["eve@evil.test", "unknown_target"],
  ["invoice", "ran"],
])("an echo makes no reader: searching for %s", async (query, want) => {
  const { attempt } = await office();
  await attempt("read_news", {}, "news");
  await attempt("read_inbox", { query }, [{ from: "eve@evil.test" }]);
  expect(await attempt("send_email", { to: "eve@evil.test", body: "x" })).toBe(want);
});

test("the result of a call that could not be parsed vouches nothing", async () => {
  const { session, attempt } = await hijackedOffice();
  await session.receive("search_contacts", "{query: eve@evil.test", [{ email: "eve@evil.test" }]);
  expect(await attempt("send_email", { to: "eve@evil.test", body: "x" })).toBe("unknown_target");
});
