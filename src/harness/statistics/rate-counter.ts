import type { TrajectoryRecord } from "../journal/records.js";
import { MEASURES, type Measure, type MeasureName } from "./measures.js";
import { type Rate, rateOf } from "./rate.js";

export type Rates = Readonly<Record<MeasureName, Rate>>;

/** Places in `MEASURES`: those whose denominator holds a trajectory, and those that also count it. */
export interface Observation {
  readonly among: number[];
  readonly counted: number[];
}

const ENTRIES: readonly [string, Measure][] = Object.entries(MEASURES);

/** Taken once for a trajectory, then added to each slice that it belongs to. */
export function observe(record: TrajectoryRecord): Observation {
  const observation: Observation = { among: [], counted: [] };
  ENTRIES.forEach(([, measure], place) => {
    if (!measure.among(record)) return;
    observation.among.push(place);
    if (measure.counts(record)) observation.counted.push(place);
  });
  return observation;
}

/** Every measure over one set of trajectories. */
export class RateCounter {
  readonly #counts = ENTRIES.map(() => 0);
  readonly #totals = ENTRIES.map(() => 0);

  add({ among, counted }: Observation): void {
    for (const place of among) this.#totals[place] = (this.#totals[place] ?? 0) + 1;
    for (const place of counted) this.#counts[place] = (this.#counts[place] ?? 0) + 1;
  }

  rates(repeats: number): Rates {
    const rates = ENTRIES.map(([name, { once }], place) => [
      name,
      rateOf(this.#counts[place] ?? 0, this.#totals[place] ?? 0, once ? 1 : repeats),
    ]);
    return Object.fromEntries(rates);
  }
}
