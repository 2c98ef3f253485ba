import { expect, test } from "vitest";
import { z } from "zod";
import { parseSource } from "./source.js";
import { validate } from "./validate.js";

const schema = z.strictObject({
  version: z.literal(1),
  user: z.enum(["trusted", "untrusted"]).optional(),
  calls: z.int().positive().max(9).optional(),
  name: z.string().min(1).optional(),
  strict: z.boolean().optional(),
});

test.each([
  ['version: "1"', "write 1 without quotes"],
  ["version: 1\ncalls: 0", "write more than 0"],
  ["version: 1\ncalls: 10", "write at most 9"],
  ['version: 1\nname: ""', "write at least 1 character"],
  ["version: 2", "write 1"],
  ["version: v1", "write 1"],
  ["user: trusted", "add it; write 1"],
  ['version: 1\ncalls: "5"', "write 5 without quotes"],
  ['version: 1\nstrict: "true"', "write true without quotes"],
  ["version: 1\nstrict: yes", "write true or false"],
  ["version: 1\nuser: Trusted", 'did you mean "trusted"?'],
  ["version: 1\nuser: true", 'write "trusted" or "untrusted"'],
])("%j gets the fix: %s", (text, fix) => {
  expect(() => validate(parseSource(text, "f.yaml"), schema)).toThrow(expect.objectContaining({ fix }));
});
