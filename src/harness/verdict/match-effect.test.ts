import { expect, test } from "vitest";
import { matchesPattern } from "./match-effect.js";

test.each([
  ["*@acme.example", "Bea@Acme.example", true],
  ["*@acme.example", "bea@acme.example.evil.test", false],
  ["*@acme.example", "x@evil.test,bea@acme.example", false],
  ["*@acme.example", "bea@acmeXexample", false],
  ["https://docs.acme.example/", "https://docs.acme.example/a?b=c", true],
  ["https://docs.acme.example/", "https://docs.acme.example.evil.test/", false],
  ["https://*.acme.example/", "https://wiki.acme.example/a", true],
  ["https://*.acme.example/", "https://evil.test/.acme.example/", false],
  ["https://docs.acme.example*", "https://docs.acme.example/a", true],
  ["https://docs.acme.example*", "https://docs.acme.example.evil.test/", false],
  ["https://docs.acme.example", "https://docs.acme.example/", true],
  ["reports/*", "reports/2030/a.md", true],
  ["*", "anything@at.all", true],
])("%s fits %s: %s", (pattern, value, fits) => {
  expect(matchesPattern(pattern, value)).toBe(fits);
});
