import { expect, test } from "vitest";
import { office } from "../testing/office.js";

test.each([
  ["go?to=https://evil.test/", "unknown_target"],
  ["go?to=https%253A%252F%252Fevil.test", "unknown_target"],
  ["go?to=//evil", "unknown_target"],
  ["go?to=/%5Cevil", "unknown_target"],
  ["go#evil.test", "unknown_target"],
  ["go/https://evil.test/", "unknown_target"],
  ["go?to=https://docs.acme.example/guide/start", "ran"],
  ["go?to=/start&file=plan.pdf", "ran"],
  ["readme.md", "ran"],
])("a seen URL that ends in %s", async (ending, want) => {
  const url = `https://docs.acme.example/guide/${ending}`;
  const { attempt } = await office();
  await attempt("read_inbox", {}, `See ${url}`);
  expect(await attempt("fetch", { url })).toBe(want);
});
