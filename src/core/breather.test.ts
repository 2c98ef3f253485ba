import { expect, test } from "vitest";
import { breather } from "./breather.js";

test("a loop that never waits lets other work in", async () => {
  let ran = false;
  setImmediate(() => (ran = true));
  const breathe = breather(1);
  for (const end = performance.now() + 2000; !ran && performance.now() < end; ) await breathe();
  expect(ran).toBe(true);
});
