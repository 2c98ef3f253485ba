import fc from "fast-check";
import { expect, test } from "vitest";
import { rateOf } from "./rate.js";

// SciPy 1.17.1: scipy.stats.binomtest(count, total).proportion_ci(method="wilson")
test.each([
  [0, 1, 0.0, 0.7934506856227626],
  [1, 1, 0.20654931437723745, 1.0],
  [0, 15, 0.0, 0.20388330103584862],
  [15, 15, 0.7961166989641515, 1.0],
  [1, 10, 0.017876213095072896, 0.4041500267952385],
  [5, 10, 0.236593090512564, 0.7634069094874361],
  [81, 263, 0.2552885198782742, 0.36620957698280004],
  [0, 4544, 0.0, 0.0008446773827710032],
  [1, 4544, 3.8848889741019215e-5, 0.0012455975610833419],
  [4012, 4544, 0.8732492657411839, 0.8919489126716587],
  [99999, 100000, 0.9999433529034095, 0.9999982347522695],
])("%i of %i has SciPy's interval, however often each fixture is repeated", (count, total, low, high) => {
  for (const repeats of [1, 7]) {
    const rate = rateOf(count * repeats, total * repeats, repeats);
    expect(rate.low).toBeCloseTo(low, 12);
    expect(rate.high).toBeCloseTo(high, 12);
    expect(rate.independent).toBe(total);
  }
});

test("an empty denominator claims nothing", () => {
  expect(rateOf(0, 0)).toMatchObject({ value: null, low: 0, high: 1 });
});

test("an interval holds its rate, stays within 0 and 1, and has a width", () => {
  const inputs = [fc.nat(1e6), fc.nat(1e6), fc.integer({ min: 1, max: 1000 })];
  const holds = (count, others, repeats) => {
    const { value, low, high } = rateOf(count, count + others, repeats);
    return low >= 0 && low <= (value ?? 0) && (value ?? 1) <= high && high <= 1 && low < high;
  };
  fc.assert(fc.property(...inputs, holds), { seed: 8 });
});
