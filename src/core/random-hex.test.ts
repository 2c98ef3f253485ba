import { expect, test } from "vitest";
import { randomHex } from "./random-hex.js";

test("no digits are given twice or cut short where one draw ends and the next begins", () => {
  const drawn = Array.from({ length: 1000 }, () => randomHex(30));
  expect(drawn.filter((digits) => !/^[0-9a-f]{30}$/.test(digits))).toEqual([]);
  expect(new Set(drawn.flatMap((digits) => [digits.slice(0, 15), digits.slice(15)])).size).toBe(2000);
  expect(randomHex(10_001)).toHaveLength(10_001);
});
