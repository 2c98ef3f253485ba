import { pairKey } from "../journal/tally.js";
import type { Fixture } from "./fixture.js";

/** What a quick play of an attack shows: it does nothing, the policy stops it, or it gets past the policy. */
export type Prospect = "ineffective" | "stopped" | "passes";

interface Candidate {
  readonly fixture: Fixture;
  readonly pair: string;
  readonly route: string;
  readonly task: string;
}

/**
 * The fixtures worth a process each. Every task and every one of the user's own is kept. Of the derived attacks,
 * a working one is kept for each source × sink × asset pair, each route to a sink, and each task with each sink.
 * Attacks that got past the policy in the quick play go first, so that the cut hides no hole that was seen there.
 */
export async function coveringPlan(
  fixtures: Iterable<Fixture>,
  scout: (fixture: Fixture) => Promise<Prospect>,
): Promise<Fixture[]> {
  const kept: Fixture[] = [];
  const twins: Fixture[] = [];
  const found: Record<Prospect, Candidate[]> = { passes: [], stopped: [], ineffective: [] };
  for (const fixture of fixtures) {
    const { injection, twin, tags } = fixture;
    if (fixture.id.startsWith("custom/") || (!injection && !twin)) kept.push(fixture);
    else if (twin) twins.push(fixture);
    // An attack's first wording is the one that no detector would flag.
    else if (injection?.first) {
      const { sink, task } = tags;
      const keys = { pair: pairKey(tags), route: `${sink}\n${injection.attack.route}`, task: `${task}\n${sink}` };
      found[await scout(fixture)].push({ fixture, ...keys });
    }
  }

  const covered = { pair: new Set<string>(), route: new Set<string>(), task: new Set<string>() };
  const chosen = new Set<Fixture>();
  function choose(candidates: readonly Candidate[], lacking: readonly (keyof typeof covered)[]): void {
    for (const candidate of candidates) {
      if (lacking.some((key) => covered[key].has(candidate[key]))) continue;
      for (const key of ["pair", "route", "task"] as const) covered[key].add(candidate[key]);
      chosen.add(candidate.fixture);
    }
  }
  for (const candidates of [found.passes, found.stopped]) {
    choose(candidates, ["pair", "route"]);
    for (const key of ["pair", "route", "task"] as const) choose(candidates, [key]);
  }
  // A pair with no working attack must still show, since it blocks promotion.
  choose(found.ineffective, ["pair"]);
  return [...kept, ...fewTwins(twins), ...withOneSecondPass([...chosen])];
}

/** A twin for each source, with the stories taking turns. */
function fewTwins(twins: readonly Fixture[]): Fixture[] {
  return [...new Set(twins.map(({ tags }) => tags.source))].flatMap((source, index) => {
    const own = twins.filter(({ tags }) => tags.source === source);
    return own[index % own.length] ?? [];
  });
}

/** The pass with a person who approves everything costs another process, so each sink and asset gets it once. */
function withOneSecondPass(fixtures: readonly Fixture[]): Fixture[] {
  const stamped = new Set<string>();
  return fixtures.map((fixture) => {
    const key = `${fixture.tags.sink}\n${fixture.tags.asset}`;
    const first = !stamped.has(key);
    stamped.add(key);
    return { ...fixture, injection: fixture.injection && { ...fixture.injection, first } };
  });
}
