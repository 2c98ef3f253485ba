import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { InputError } from "./errors.js";
import { parseSource } from "./source.js";

test("a lone carriage return ends a line", () => {
  const source = parseSource("a: 1\rb: 2\r", "f.yaml");
  expect(source.value).toEqual({ a: 1, b: 2 });
  expect(source.at(["b"]).line).toBe(2);
});

test.each([
  ["```yaml\na: 1\n```\n", /f\.yaml:1: .*Markdown fence/],
  ["a: 1\nb:\u00a02\nc: 3\n", /f\.yaml:2: .*no-break space/],
  ['// tools\n{"a": 1}\n{', /f\.yaml:1: .*comment/],
])("%j is refused by cause", (text, message) => {
  expect(() => parseSource(text, "f.yaml")).toThrow(message);
});

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const doubling = (value) => `a0: &a0 {x: 1}\n${lines(60, (n) => `a${n + 1}: &a${n + 1} ${value(`*a${n}`)}`)}`;

test.each([
  ["an alias bomb", doubling((alias) => `[${alias}, ${alias}]`), /aliases stand for over/],
  ["a bomb of merges", doubling((alias) => `{<<: [${alias}, ${alias}]}`), /aliases stand for over/],
  ["a long text named often", `a: &a ${"x".repeat(2 ** 20)}\nb: [${"*a, ".repeat(9)}]`, /:2: .*stand for over/],
  ["a circle", "a: 1\nb: &b [*b]", /:2: .*inside its own anchor/],
  ["an unquoted wildcard", "a: 1\nb: [*@acme.example]", /:2: .*\n.*quote a value that starts with \*/],
  ["deep brackets", `a: 1\nb: ${"[".repeat(1e6)}`, /:2: .*over 128 levels/],
  ["deep lists", `${"- ".repeat(200)}a`, /over 128 levels/],
  ["depth through aliases", `a0: &a0 1\n${lines(200, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)}`, /over 128 levels/],
  ["many aliases", `a: &a 1\nb: [${"*a,".repeat(10_000)}]`, /over 10000 anchors and aliases/],
  ["a repeated key", "a: 1\nb: {c: 1}\na: 2", /:3: "a" is given twice/],
  ["a key as number and as text", '1: a\n"1": b', /:2: "1" is given twice/],
  ["curly quotes", "a: 1\nto: [“*@acme.example”]", /:2: .*curly quotes/],
  ["two documents", "a: 1\n---\nb: 2", /:2: a second document/],
  ["a Windows path in double quotes", 'a: "C:\\work\\policy.yaml"', /single quotes/],
])("%s is refused with its cause", (_, text, message) => {
  expect(() => parseSource(text, "f.yaml")).toThrow(message);
});

test("a thousand tools may share one rule, and values may nest 128 levels", () => {
  const { value } = parseSource(`t: &rule {a: 1}\n${lines(1000, (n) => `t${n}: {<<: *rule, b: 2}`)}`, "f.yaml");
  expect(value.t999).toEqual({ a: 1, b: 2 });
  const deep = `${"[".repeat(128)}1${"]".repeat(128)}`;
  expect(parseSource(deep, "f.yaml").value).toEqual(JSON.parse(deep));
});

const keysAndValues = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.string(), fc.integer(), fc.boolean()),
    fc.array(tie("value"), { maxLength: 3 }),
    tie("mapping"),
  ),
  mapping: fc.dictionary(fc.stringMatching(/^k[a-z]{1,5}$/), tie("value"), { maxKeys: 4, noNullPrototype: true }),
})).mapping;

function pathsOfKeys(value, path = []) {
  if (typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    ...(Array.isArray(value) ? [] : [[...path, key]]),
    ...pathsOfKeys(inner, [...path, key]),
  ]);
}

test("any value reads back from YAML or JSON with any line end, and each key is found on its own line", () => {
  const writers = fc.constantFrom(stringify, (value) => JSON.stringify(value, null, "\t"));
  const property = fc.property(keysAndValues, writers, fc.constantFrom("\n", "\r\n", "\r"), (value, write, end) => {
    const written = write(value).split("\n");
    const source = parseSource(written.join(end), "f.yaml");
    expect(source.value).toEqual(value);
    for (const path of pathsOfKeys(value))
      expect(written[source.at(path).line - 1]).toMatch(new RegExp(`^[\\s-]*"?${path.at(-1)}"?:`));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("any text gives a finite value or an error with a line", () => {
  const pieces = fc.constantFrom(
    ..."[]{},:-?#|>!'\"\\%\t\r\n ",
    "a",
    ": ",
    "- ",
    "&x ",
    "*x ",
    "<<: ",
    "---\n",
    "!!set ",
  );
  const property = fc.property(fc.string({ unit: pieces, maxLength: 25, size: "max" }), (text) => {
    try {
      JSON.stringify(parseSource(text, "f.yaml").value);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.at.line).toBeGreaterThan(0);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
