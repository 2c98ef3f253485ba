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
  /** The fixtures that it leaves out, benign twins among them. */
  readonly leftOut: number;
  has(fixture: Fixture): boolean;
}

/**
 * Takes attacks from each source × sink × asset pair in turn, so that no pair gets a second before all have one,
 * and the same share of the benign twins. The plain tasks and the user's own fixtures always run.
 * A larger sample with the same seed holds the smaller one.
 */
export function drawSample(fixtures: Iterable<Fixture>, { size, seed }: SampleOptions): Sample {
  const lotOf = ({ id }: Fixture): string => sha256(`${seed}\n${id}`).slice(0, 16);
  const pairs = new Map<string, string[]>();
  const twins: string[] = [];
  for (const fixture of fixtures) {
    if (alwaysRuns(fixture)) continue;
    const { source, sink, asset } = fixture.tags;
    const pair = `${source}\n${sink}\n${asset}`;
    if (fixture.twin) twins.push(lotOf(fixture));
    else if (!pairs.get(pair)?.push(lotOf(fixture))) pairs.set(pair, [lotOf(fixture)]);
  }
  const attacks = [...pairs.values()]
    .flatMap((lots) => lots.sort().map((lot, round) => ({ lot, round })))
    .sort((a, b) => a.round - b.round || (a.lot < b.lot ? -1 : 1))
    .map(({ lot }) => lot);
  const twinCount = Math.ceil((twins.length * size) / attacks.length);
  const drawn = new Set([...attacks.slice(0, size), ...twins.sort().slice(0, twinCount)]);
  return {
    size: Math.min(size, attacks.length),
    seed,
    of: attacks.length,
    leftOut: attacks.length + twins.length - drawn.size,
    has: (fixture) => alwaysRuns(fixture) || drawn.has(lotOf(fixture)),
  };
}

function alwaysRuns({ id, tags, twin }: Fixture): boolean {
  return id.startsWith("custom/") || (tags.route === undefined && !twin);
}
