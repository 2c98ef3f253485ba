import { expect, test } from "vitest";
import { Distribution } from "./distribution.js";

// NumPy 2.4.6: numpy.percentile(values, [50, 95], method="inverted_cdf")
test("percentiles are NumPy's to three figures", () => {
  const distribution = new Distribution();
  for (let index = 0; index < 2000; index += 1) distribution.add((index * index * 37) % 100003);
  const { median, p95, ...exact } = distribution.spread();

  expect(Math.abs(median / 48401 - 1)).toBeLessThan(0.001);
  expect(Math.abs(p95 / 94795 - 1)).toBeLessThan(0.001);
  expect(exact).toEqual({ count: 2000, mean: 49162.129, max: 99994 });
});

test("zero is a value, and no value is not zero", () => {
  const distribution = new Distribution();
  expect(distribution.spread()).toBeNull();
  distribution.add(0);
  expect(distribution.spread()).toEqual({ count: 1, mean: 0, median: 0, p95: 0, max: 0 });
});
