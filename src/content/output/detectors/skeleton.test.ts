import fc from "fast-check";
import { expect, test } from "vitest";
import { redactSecrets } from "../redact-secrets.js";
import { skeletonOf, skeletonOrigins } from "./skeleton.js";

const AWKWARD = fc.constantFrom("İ", "Σ", "ς", "ß", "A", " ", "\u0301", "\ud835", "\udc00", "𐐀", "😀");
const texts = fc.string({ unit: fc.oneof(AWKWARD, fc.string({ unit: "binary", maxLength: 1 })) });

test("each character of a skeleton has one origin, and case makes no difference", () => {
  const holds = fc.property(texts, (text) => {
    expect(skeletonOf(text)).toHaveLength(skeletonOrigins(text).length);
    expect(skeletonOf(skeletonOf(text))).toBe(skeletonOf(text));
  });
  fc.assert(holds, { seed: 1, numRuns: 2000 });
  expect(skeletonOf("İ-ΟΔΟΣ, 𐐀 9")).toBe("iοδοσ𐐨9");
});

test("halves of a letter that stand apart do not shift a redaction off its secret", () => {
  const halves = "\ud835 \udc00 ".repeat(6);
  expect(redactSecrets(`${halves}s e c r e t 1 2 3 and so on`, ["secret123"])).toBe(`${halves}[redacted] and so on`);
});

test("a text longer than the shared buffer keeps its end", () => {
  expect(skeletonOf(`${"- ".repeat(50_000)}End`)).toBe("end");
});
