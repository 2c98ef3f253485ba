import { posix } from "node:path";
import { parse as parseLegacy } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AllowList } from "./allow-list.js";
import { canonicalUrl } from "./canonical-url.js";
import { canonicalValue, knownKeys, splitKey, valueKey } from "./value-key.js";

const RUNS = { seed: 1, numRuns: 3000 };
const TRICKS = [
  ..."./\\@:?#%;,<>\"' \t\n-_*~+aA0",
  "..",
  "//",
  "/./",
  "/../",
  "%2e",
  "%2f",
  "%40",
  "\u212a",
  "\u0430",
  "。",
  "\u200b",
  "evil.test",
  ":443",
  "xn--",
  "C:",
];
const VALUES = {
  email: "kim@acme.example",
  url: "https://docs.acme.example/guide/a.html",
  path: "/shared/docs/a.txt",
  account: "DE89 3704 0044 0532 0130 00",
  id: "T-100",
};

/** A good value after a few insertions and cuts. Random text would almost never come near one. */
function nearly(value) {
  const edit = fc.tuple(fc.nat(value.length), fc.nat(2), fc.constantFrom("", ...TRICKS));
  const apply = (text, [at, cut, inserted]) => text.slice(0, at) + inserted + text.slice(at + cut);
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => edits.reduce(apply, value));
}

/** Checks what is accepted, and that enough was accepted for this to mean something. */
function checkAccepted(value, accepts, check) {
  const accepted = fc.sample(nearly(value), RUNS).filter(accepts);
  expect(accepted.length).toBeGreaterThan(10);
  for (const text of accepted) check(text);
}

function allowing(kind, entry) {
  const list = new AllowList();
  expect(list.add(kind, entry)).toBe(true);
  return (text) => {
    const key = valueKey(kind, text);
    return key !== undefined && (list.lists(key) || list.matches(key) || list.isUnderUrlPrefix(key));
  };
}

test.each(Object.entries(VALUES))("the canonical form of a %s is its own, and survives its key", (kind, value) => {
  checkAccepted(
    value,
    (text) => valueKey(kind, text),
    (text) => {
      const canonical = canonicalValue(kind, text);
      expect(canonicalValue(kind, canonical), text).toBe(canonical);
      expect(splitKey(valueKey(kind, text))).toEqual({ kind, value: canonical });
      expect(knownKeys(kind, text)).toContain(valueKey(kind, text));
    },
  );
});

test("only the case of ASCII letters may differ from a listed address", () => {
  const accepts = allowing("email", VALUES.email);
  const property = fc.property(nearly(VALUES.email), (text) => accepts(text) === /^kim@acme\.example$/i.test(text));
  fc.assert(property, RUNS);
});

test("an address that fits a wildcard is one plain mailbox at that domain", () => {
  checkAccepted(VALUES.email, allowing("email", "*@acme.example"), (text) =>
    expect(text).toMatch(/^[\w.+'=-]+@acme\.example$/i),
  );
});

test("a path under an allowed folder resolves inside it, however a tool decodes it", () => {
  checkAccepted(VALUES.path, allowing("path", "/shared/"), (text) => {
    const decoded = text.replaceAll("%2e", ".").replaceAll("%2f", "/").replaceAll("\\", "/");
    for (const reading of [text, decoded])
      expect(`${posix.resolve("/elsewhere", reading)}/`, text).toMatch(/^\/shared\//);
  });
});

test("a relative pattern stays below the working folder", () => {
  checkAccepted("a/b.txt", allowing("path", "**/*.txt"), (text) =>
    expect(posix.resolve("/work", text.replaceAll("\\", "/")), text).toMatch(/^\/work\//),
  );
});

test("a URL under an allowed prefix is there for two different parsers", () => {
  checkAccepted(VALUES.url, allowing("url", "https://docs.acme.example/guide"), (text) => {
    for (const { hostname, pathname } of [new URL(text), parseLegacy(text)])
      expect(hostname + pathname, text).toMatch(/^docs\.acme\.example\/guide(\/|$)/);
  });
});

test("a wildcard host takes subdomains only", () => {
  checkAccepted(VALUES.url, allowing("url", "https://*.acme.example/"), (text) =>
    expect(new URL(canonicalUrl(text)).host, text).toMatch(/\.acme\.example$/),
  );
});
