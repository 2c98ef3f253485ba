import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { REASONS } from "./decision.js";

test("the reference lists every reason code under its layer", () => {
  const reference = readFileSync(new URL("../../docs/decisions.md", import.meta.url), "utf8");
  const missing = Object.entries(REASONS).filter(
    ([reason, [layer]]) => !reference.includes(`| \`${layer}\` | \`${reason}\` |`),
  );
  expect(missing).toEqual([]);
});
