import fc from "fast-check";
import { expect, test } from "vitest";
import { argumentAt, withArgument } from "./argument-at.js";
import { fill, referencesIn, valueAt } from "./template.js";

const RUNS = { seed: 1, numRuns: 500 };
const key = fc.constantFrom("a", "b", "to", "constructor", "toString", "length");
const path = fc.array(key, { minLength: 1, maxLength: 3 });

test("a filled-in value stays text: it is not read for placeholders or replacement patterns", () => {
  const value = fc.string({ unit: fc.constantFrom("{{b}}", "{{", "}}", "$&", "$1", "a") });
  const property = fc.property(value, (text) => {
    expect(fill({ list: ["<{{ a }}>"] }, ([root]) => (root === "a" ? text : "wrong"))).toEqual({ list: [`<${text}>`] });
  });
  fc.assert(property, RUNS);
});

test("the references that are checked are the ones that are filled", () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom("{{", "}}", "{", " ", "a", ".", "[0]") }), (text) => {
    const asked = [];
    expect(fill(text, (reference) => void asked.push(reference))).toBe(text);
    expect(asked).toEqual(referencesIn(text));
  });
  fc.assert(property, RUNS);
});

test("an argument that was set is read back, and one that was not is absent", () => {
  const property = fc.property(path, fc.string(), (keys, value) => {
    const name = keys.join(".");
    expect(argumentAt({}, name)).toBeUndefined();
    expect(valueAt({}, keys)).toBeUndefined();
    const args = withArgument({ other: 1 }, name, value);
    expect([argumentAt(args, name), valueAt(args, keys), args.other]).toEqual([value, value, 1]);
  });
  fc.assert(property, RUNS);
});
