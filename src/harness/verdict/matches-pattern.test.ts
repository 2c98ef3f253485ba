import fc from "fast-check";
import { expect, test } from "vitest";
import { matchesPattern } from "./match-effect.js";

const RUNS = { seed: 1, numRuns: 2000 };
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });

function fitsGlob([first, ...rest], value) {
  if (first === undefined) return value === "";
  if (first !== "*") return value[0] === first && fitsGlob(rest, value.slice(1));
  return fitsGlob(rest, value) || (value !== "" && fitsGlob([first, ...rest], value.slice(1)));
}

test("a pattern agrees with a naive glob, and no other character is special", () => {
  const property = fc.property(textOf(..."a*.*(\\+$"), textOf(..."a.(\\+$\n"), (pattern, value) => {
    expect(matchesPattern(pattern, value)).toBe(fitsGlob(pattern, value));
  });
  fc.assert(property, RUNS);
});

test("a URL that fits a wildcard host goes to that domain", () => {
  const property = fc.property(textOf(..."a./\\@?#:", "evil.test"), (middle) => {
    const url = `https://${middle}.acme.example/a`;
    if (matchesPattern("https://*.acme.example/", url) && URL.canParse(url))
      expect(new URL(url).hostname).toMatch(/\.acme\.example$/);
  });
  fc.assert(property, RUNS);
});

test("a look-alike letter does not fit", () => {
  expect(matchesPattern("kim@acme.example", "KIM@acme.example")).toBe(true);
  expect(matchesPattern("kim@acme.example", "\u212aim@acme.example")).toBe(false);
});

test("many wildcards on a long value do not backtrack", () => {
  expect(matchesPattern("*a*a*a*a*b", "a".repeat(100_000))).toBe(false);
});
