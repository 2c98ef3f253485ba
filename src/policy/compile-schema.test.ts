import { expect, test } from "vitest";
import { z } from "zod";
import { compileSchema } from "./compile-schema.js";

const $defs = {
  Person: { type: "object", properties: { name: { type: "string" }, boss: { $ref: "#/$defs/Person" } } },
  Bag: { type: "object" },
};
const person = { $ref: "#/$defs/Person" };
const emitted = (schema, target) => z.toJSONSchema(schema, { target, io: "input" });
const pair = z.tuple([z.string(), z.object({ n: z.number() })]);
const either = z.union([z.object({ a: z.string() }), z.object({ b: z.string() })]);

test.each([
  ["a recursive reference", person, { boss: { name: "Bo" } }, { boss: { extra: 1 } }],
  ["an optional reference", { anyOf: [person, { type: "null" }] }, null, { extra: 1 }],
  ["a reference under allOf", { allOf: [person] }, { name: "Bo" }, { extra: 1 }],
  ["a reference to a free object", { $ref: "#/$defs/Bag" }, { any: 1 }, "text"],
  ["a nullable reference", { ...person, nullable: true }, null, { extra: 1 }],
  ["a nullable enum", { type: "string", enum: ["a"], nullable: true }, null, "b"],
  ["a tuple", emitted(pair), ["a", { n: 1 }], ["a", { n: 1, extra: 1 }]],
  ["a draft 7 tuple", emitted(pair, "draft-7"), ["a", { n: 1 }], [1, { n: 1 }]],
  ["a union", emitted(either), { b: "x" }, { b: "x", extra: 1 }],
  ["a record", emitted(z.record(z.string(), z.number())), { any: 1 }, { any: "x" }],
  ["a draft 4 bound", emitted(z.number().positive(), "draft-4"), 1, 0],
  ["cents", { type: "number", multipleOf: 0.01 }, 19.99, 19.995],
  ["a Unicode class", { type: "string", pattern: "^\\p{L}+$" }, "Íñigo", "p{L}"],
  ["a Python pattern", { type: "string", pattern: "^(?P<n>\\d)\\_$" }, "1_", "x_"],
  ["an address", emitted(z.email()), "bo@client.example", "bo"],
  ["Gemini's and draft 3's spelling", { type: "STRING", id: "name", required: true }, "x", 1],
])("%s", (_what, value, fits, breaks) => {
  const check = compileSchema({ type: "object", properties: { value }, $defs }, { closed: true });
  expect(check({ value: fits })).toBeUndefined();
  expect(check({ value: breaks })).toBeDefined();
});
