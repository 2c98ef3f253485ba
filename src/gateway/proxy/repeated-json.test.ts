import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRepeated } from "./repeated-json.js";

const outcome = (work) => {
  try {
    return work();
  } catch {
    return "invalid";
  }
};

const item = fc.constantFrom("1", "12", "null", '"a,]"', '"\\\\"', '"\\"],"', "[]", '{"a":[1,{"b":"}"}]}', ' {"c":2} ');
const list = fc.array(item, { maxLength: 4 }).map((items) => `[${items.join(",")}]`);
const key = fc.constantFrom('"a"', '"\\u0061"', '"b"', '"__proto__"', '"a\\":["');
const field = fc.tuple(key, fc.constantFrom(":", " :\n"), fc.oneof(list, list, item)).map((parts) => parts.join(""));
const object = fc.array(field, { maxLength: 4 }).map((fields) => `{${fields.join(",")}}`);
const edit = fc.tuple(
  fc.nat(),
  fc.nat(2),
  fc.oneof(
    fc.constantFrom("", ...',[]{}"\\2'),
    item.map((one) => `,${one}`),
    field,
  ),
);

test("each text of a series reads as it does alone, however it was edited from the last", () => {
  const property = fc.property(object, fc.array(fc.oneof(edit, edit, object)), (first, steps) => {
    let valid = first;
    let { lists } = parseRepeated(first, undefined, JSON.parse);
    for (const step of steps) {
      const at = step[0] % valid.length;
      const text = typeof step === "string" ? step : valid.slice(0, at) + step[2] + valid.slice(at + step[1]);
      const parsed = outcome(() => parseRepeated(text, lists, JSON.parse));
      expect(JSON.stringify(parsed === "invalid" ? parsed : parsed.value)).toBe(
        JSON.stringify(outcome(() => JSON.parse(text))),
      );
      if (parsed !== "invalid") [valid, lists] = [text, parsed.lists];
    }
  });
  fc.assert(property, { seed: 9, numRuns: 3000 });
});

test("only what is new or changed is parsed again", () => {
  const { value, lists } = parseRepeated('{"messages":[{"a":1},{"b":2}],"tools":[{"c":3}]}', undefined, JSON.parse);
  const parsed = [];
  const next = parseRepeated('{"messages":[{"a":1},{"b":5},{"d":4}],"tools":[{"c":3}]}', lists, (text) => {
    parsed.push(text);
    return JSON.parse(text);
  });
  expect(parsed).toEqual(['{"messages":[0,{"b":5},{"d":4}],"tools":[0]}']);
  expect(next.value.tools[0]).toBe(value.tools[0]);
});

test("a list of very many items is read whole, and none of it is kept", () => {
  const text = JSON.stringify({ messages: Array.from({ length: 30_000 }, (_, index) => index), last: [true] });
  expect(parseRepeated(text, undefined, JSON.parse)).toEqual({ value: JSON.parse(text) });
});
