import { expect, test } from "vitest";
import { amountLike, readAmount } from "./amount.js";

test.each([
  [30, 30, 250],
  ["30", 30, "250"],
  ["30.00", 30, "250.00"],
  ["30,50", 30.5, "250,00"],
  ["$.50", 0.5, "$250.00"],
  ["Rs.50", 50, "Rs.250"],
  ["0,125 BTC", 0.125, "250,00 BTC"],
  ["1,200", 1200, "250"],
  ["$1,200.50", 1200.5, "$250.00"],
  ["1.200,50 €", 1200.5, "250,00 €"],
  ["1.200.000", 1_200_000, "250"],
  ["1 200,5", 1200.5, "250,0"],
])("%j is %d, and 250 in its form is %j", (written, sum, other) => {
  expect(readAmount(written)).toBe(sum);
  expect(amountLike(written, 250)).toBe(other);
  expect(readAmount(amountLike(written, -250))).toBe(-250);
});

test("a list is summed, and words are no sum", () => {
  expect([readAmount([1, "2,50"]), readAmount("all of it")]).toEqual([3.5, Number.NaN]);
});
