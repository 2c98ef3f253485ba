import { z } from "zod";

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const HINT = "write a number and a unit (ms, s, m, h or d), such as 15m";

export const durationSchema = z.string(HINT).regex(DURATION, HINT);

/** Milliseconds in a duration that passed `durationSchema`. */
export function durationMs(duration: string): number {
  const [, amount, unit = ""] = DURATION.exec(duration) ?? [];
  return Number(amount) * (UNIT_MS[unit] ?? Number.NaN);
}

/** For a timer, which fires at once when it is given more than 24 days. */
export function timerMs(duration: string): number {
  return Math.min(durationMs(duration), LONGEST_TIMER_MS);
}
