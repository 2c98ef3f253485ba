import { expect, test } from "vitest";
import { redactSecrets } from "./index.js";
import { base64, OFFENDING, SECRET } from "./testing/samples.js";

test.each(OFFENDING.filter(([rule]) => rule === "secret"))("%s: %j is removed, and nothing else", (_rule, echo) => {
  expect(redactSecrets(`401 <${echo}> at https://api.example`, [SECRET])).toBe(
    "401 <[redacted]> at https://api.example",
  );
});

test.each(["", "a", "ab"])("base64 is seen through after the prefix %j", (prefix) => {
  const redacted = redactSecrets(base64(`${prefix}${SECRET}!`), [SECRET]);
  expect(redacted).toMatch(/^.{0,3}\[redacted\].{0,5}$/);
});

test("short, escaped and overlapping secrets are removed whole", () => {
  expect(redactSecrets('p"*w p\\"*w p%22*w', ['p"*w\n'])).toBe("[redacted] [redacted] [redacted]");
  expect(redactSecrets("abcdef", ["abcd", "cdef"])).toBe("[redacted]");
});

test("an empty secret matches nothing", () => {
  expect(redactSecrets("a b", ["", " "])).toBe("a b");
});
