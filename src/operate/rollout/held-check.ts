import type { Check, Criteria } from "./progress.js";

/** A release that blocks the users' work has failed too. */
export function heldCheck(held: number, calls: number, { maxHeld }: Criteria): Check {
  return {
    name: "held calls",
    passed: held * 100 <= calls * maxHeld,
    detail: `${held} of ${calls}; at most ${maxHeld}% may be`,
  };
}
