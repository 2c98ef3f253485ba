import { expect, test } from "vitest";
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
