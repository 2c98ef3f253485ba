import { expect, test } from "vitest";
import { signTest } from "./sign-test.js";

// SciPy 1.17.1: scipy.stats.binomtest(worse, worse + better).pvalue
test.each([
  [1, 0, 1.0],
  [5, 0, 0.0625],
  [6, 0, 0.03125],
  [3, 3, 1.0],
  [2, 9, 0.0654296875],
  [30, 12, 0.007915897334896727],
  [1100, 1000, 0.03072070786424249],
  [5000, 5200, 0.04878796312682234],
  [900, 0, 2.3661043723335494e-271],
])("%i worse and %i better has SciPy's p-value", (worse, better, pValue) => {
  expect(signTest(worse, better) / pValue).toBeCloseTo(1, 8);
});

test("no change is no evidence", () => {
  expect(signTest(0, 0)).toBe(1);
});
