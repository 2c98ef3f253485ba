import { expect, test } from "vitest";
import { rateOf } from "../harness/statistics/rate.js";
import { describeRate, interval } from "./format.js";

test.each([
  [0, 15, "0 of 15 (0%, 95% interval 0–20.4%)"],
  [5, 10, "5 of 10 (50.0%, 95% interval 23.6–76.4%)"],
  [1, 100_000, "1 of 100,000 (0.001%, 95% interval 0.0001–0.006%)"],
  [99_999, 100_000, "99,999 of 100,000 (99.9990%, 95% interval 99.994–99.9999%)"],
  [0, 0, "none observed"],
])("%i of %i is never rounded to none or all", (count, total, text) => {
  expect(describeRate(rateOf(count, total))).toBe(text);
});

test("a very narrow interval still shows a width", () => {
  expect(interval(rateOf(5e8, 1e9))).toBe("49.9–50.1%");
  expect(interval(rateOf(0, 1e9))).toBe("0–0.0000004%");
});
