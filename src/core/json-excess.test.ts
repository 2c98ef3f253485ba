import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "./json.js";
import { jsonExcess, MAX_JSON_CONTAINERS, MAX_JSON_DEPTH } from "./json-excess.js";

test("depth is counted exactly, whatever brackets, quotes and backslashes the texts hold", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'[]{}"\\a') }), { minLength: 1 });
  const property = fc.property(texts, fc.integer({ min: -2, max: 2 }), (written, over) => {
    let value = "end";
    for (let level = 0; level < MAX_JSON_DEPTH + over; level++) {
      const text = written[level % written.length];
      value = level % 2 === 0 ? [text, value] : { [text]: value };
    }
    expect(jsonExcess(JSON.stringify(value)) !== undefined).toBe(over > 0);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a flat text is refused only past the count", () => {
  const flat = (count) => `[${"{},".repeat(count - 1)}1]`;
  expect(jsonExcess(flat(MAX_JSON_CONTAINERS))).toBeUndefined();
  expect(jsonExcess(flat(MAX_JSON_CONTAINERS + 1))).toMatch(/lists and objects/);
  expect(typeof parseJson(flat(MAX_JSON_CONTAINERS + 1))).toBe("undefined");
});
