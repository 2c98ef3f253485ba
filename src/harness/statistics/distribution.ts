import { createHistogram } from "node:perf_hooks";

export interface Spread {
  readonly count: number;
  readonly mean: number;
  readonly median: number;
  readonly p95: number;
  readonly max: number;
}

/** Whole numbers in fixed memory. The mean and the maximum are exact; percentiles hold three significant figures. */
export class Distribution {
  readonly #histogram = createHistogram({ figures: 3 });
  #sum = 0;
  #max = 0;

  add(value: number): void {
    const whole = Math.max(0, Math.round(value));
    // The histogram refuses zero.
    this.#histogram.record(whole + 1);
    this.#sum += whole;
    this.#max = Math.max(this.#max, whole);
  }

  /** `null` when nothing was added. */
  spread(): Spread | null {
    const { count } = this.#histogram;
    if (count === 0) return null;
    const percentile = (rank: number): number => Math.min(this.#histogram.percentile(rank) - 1, this.#max);
    return { count, mean: this.#sum / count, median: percentile(50), p95: percentile(95), max: this.#max };
  }
}
