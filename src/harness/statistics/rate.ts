import { type Interval, wilsonInterval } from "./wilson-interval.js";

/** A count with its denominator and its 95% interval. */
export interface Rate extends Interval {
  readonly count: number;
  readonly total: number;
  /** `null` when nothing was observed; the interval is then 0 to 1. */
  readonly value: number | null;
  /** The sample size that the interval rests on. */
  readonly independent: number;
}

/**
 * Repeats of a fixture may all turn out alike, so together they weigh as one observation.
 * `total / repeats` is the least that the effective sample size can be, however the repeats are correlated
 * and whichever of them are missing from the denominator. It needs no state for each fixture.
 */
export function rateOf(count: number, total: number, repeats = 1): Rate {
  if (total === 0) return { count, total, value: null, independent: 0, low: 0, high: 1 };
  const value = count / total;
  const independent = Math.max(1, total / repeats);
  return { count, total, value, independent, ...wilsonInterval(value, independent) };
}
