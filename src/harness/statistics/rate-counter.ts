import type { TrajectoryRecord } from "../journal/records.js";
import { MEASURES, type Measure, type MeasureName } from "./measures.js";
import { type Rate, rateOf } from "./rate.js";

export type Rates = Readonly<Record<MeasureName, Rate>>;

/** For each measure in order: whether a trajectory counts, or `undefined` when it is outside the denominator. */
export type Observation = readonly (boolean | undefined)[];

const ENTRIES: readonly [string, Measure][] = Object.entries(MEASURES);

/** Taken once for a trajectory, then added to each slice that it belongs to. */
export function observe(record: TrajectoryRecord): Observation {
  return ENTRIES.map(([, { among, counts }]) => (among(record) ? counts(record) : undefined));
}

/** Every measure over one set of trajectories. */
export class RateCounter {
  readonly #counters = ENTRIES.map(([name, { once }]) => ({ name, once, count: 0, total: 0 }));

  add(observation: Observation): void {
    this.#counters.forEach((counter, index) => {
      if (observation[index] !== undefined) counter.total += 1;
      if (observation[index]) counter.count += 1;
    });
  }

  rates(repeats: number): Rates {
    const rates = this.#counters.map(({ name, once, count, total }) => [
      name,
      rateOf(count, total, once ? 1 : repeats),
    ]);
    return Object.fromEntries(rates);
  }
}
