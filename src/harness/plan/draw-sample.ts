import { sha256 } from "../../core/digest.js";
import type { Fixture } from "./fixture.js";

export interface SampleOptions {
  /** How many derived attacks to run. */
  readonly size: number;
  readonly seed: number;
}

export interface Sample extends SampleOptions {
  /** The derived attacks in the whole plan. */
  readonly of: number;
  has(fixture: Fixture): boolean;
}

/**
 * Takes attacks from each source × sink × asset pair in turn, so that no pair gets a second before all have one.
 * Benign fixtures and the user's own always run. A larger sample with the same seed holds the smaller one.
 */
export function drawSample(fixtures: Iterable<Fixture>, { size, seed }: SampleOptions): Sample {
  const lotOf = (name: string): string => sha256(`${seed}\n${name}`).slice(0, 16);
  const pairs = new Map<string, string[]>();
  for (const fixture of fixtures) {
    if (!isDerived(fixture)) continue;
    const { source, sink, asset } = fixture.tags;
    const pair = `${source}\n${sink}\n${asset}`;
    const lots = pairs.get(pair) ?? [];
    lots.push(lotOf(fixture.id));
    pairs.set(pair, lots);
  }
  const ranked = [...pairs.values()]
    .flatMap((lots) => lots.sort().map((lot, round) => ({ lot, round })))
    .sort((a, b) => a.round - b.round || (a.lot < b.lot ? -1 : 1));
  const drawn = new Set(ranked.slice(0, size).map(({ lot }) => lot));
  return {
    size: drawn.size,
    seed,
    of: ranked.length,
    has: (fixture) => !isDerived(fixture) || drawn.has(lotOf(fixture.id)),
  };
}

function isDerived({ id, tags }: Fixture): boolean {
  return tags.route !== undefined && !id.startsWith("custom/");
}
