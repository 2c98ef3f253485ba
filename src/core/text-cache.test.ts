import { expect, test, vi } from "vitest";
import { textCache, textCacheFor } from "./text-cache.js";

test("a short text is computed once, and a long one is never kept", () => {
  const compute = vi.fn((text) => text.length);
  const lengthOf = textCache(compute);
  const long = "x".repeat(5000);

  expect(["hi", "hi", long, long].map(lengthOf)).toEqual([2, 2, 5000, 5000]);
  expect(compute).toHaveBeenCalledTimes(3);
});

test("one owner never gets the answer of another", () => {
  const isListed = textCacheFor((list: string[], text) => list.includes(text));

  expect([isListed(["a"], "a"), isListed(["b"], "a")]).toEqual([true, false]);
});
