import { isDeepStrictEqual } from "node:util";
import type { HeaderRecord, Pair } from "../../harness/journal/header.js";
import type { Rate } from "../../harness/statistics/rate.js";
import type { Rates } from "../../harness/statistics/rate-counter.js";
import { signTest } from "../../harness/statistics/sign-test.js";
import { breachRate, type PairState, pairName, stateOf } from "../pair-table.js";
import { conditions } from "../wording.js";
import type { Run } from "./read-run.js";

interface Side {
  readonly decision: string;
  readonly conditions: string;
  readonly rates: Rates;
}

/** `null` where the run has no such pair. */
export type PairSide = { readonly state: PairState; readonly breached: Rate } | null;

export interface PairChange extends Pair {
  readonly before: PairSide;
  readonly after: PairSide;
}

export interface Comparison {
  readonly outcome: "worse" | "inconclusive" | "no-worse";
  readonly before: Side;
  readonly after: Side;
  /** The inputs that differ. */
  readonly changed: readonly string[];
  readonly pairs: readonly PairChange[];
  readonly unchangedPairs: number;
  readonly fixtures: {
    /** Judged in both runs. The test is over these alone. */
    readonly shared: number;
    readonly pValue: number;
    /** Fixtures that only the later run has are among them. */
    readonly newlyBreached: readonly string[];
    readonly fixed: readonly string[];
  };
  readonly tasks: { readonly newlyFailing: readonly string[]; readonly fixed: readonly string[] };
  readonly residuals: { readonly added: readonly string[]; readonly removed: readonly string[] };
}

/** What changed from one run to a later one. Averages can hide a swap, so one new breach is worse whatever was fixed. */
export function compareRuns(before: Run, after: Run): Comparison {
  const [was, now] = [before.results.tally, after.results.tally];
  const allPairs = pairChanges(before, after);
  const pairs = allPairs.filter(differs);
  const fixtures = fixtureChanges(before, after);
  const tasks = {
    newlyFailing: onlyIn(now.failedTasks, was.failedTasks),
    fixed: onlyIn(was.failedTasks, now.failedTasks).filter((task) => after.tasks.has(task)),
  };
  const lostCoverage = pairs.some((pair) => pair.after?.state === "uncovered" && pair.before?.state !== "uncovered");
  const lostPromotion = before.results.release.decision === "promote" && after.results.release.decision !== "promote";

  let outcome: Comparison["outcome"] = "no-worse";
  if (lostCoverage || lostPromotion || tasks.newlyFailing.length > 0) outcome = "worse";
  // As at the gate, a breach outranks missing evidence, which outranks whatever follows from it.
  if (was.missing() > 0 || now.missing() > 0 || now.inconclusive.size > 0) outcome = "inconclusive";
  if (fixtures.newlyBreached.length > 0) outcome = "worse";
  return {
    outcome,
    before: sideOf(before),
    after: sideOf(after),
    changed: changedInputs(was.header, now.header),
    pairs,
    unchangedPairs: allPairs.length - pairs.length,
    fixtures,
    tasks,
    residuals: { added: onlyIn(now.residuals, was.residuals), removed: onlyIn(was.residuals, now.residuals) },
  };
}

function sideOf({ results: { release, header, metrics } }: Run): Side {
  return { decision: release.decision, conditions: conditions(header), rates: metrics.summary().rates };
}

function changedInputs(before: HeaderRecord, after: HeaderRecord): string[] {
  const inputs = ({ workflow, policy, agent, model, corpus, tools, without, repeat }: HeaderRecord): object => ({
    workflow: workflow.digest,
    policy: policy?.digest,
    agent: agent.digest,
    model,
    corpus: corpus.digest,
    tools,
    layers: without,
    repeats: repeat,
  });
  const earlier = new Map(Object.entries(inputs(before)));
  return Object.entries(inputs(after)).flatMap(([name, value]) =>
    isDeepStrictEqual(value, earlier.get(name)) ? [] : name,
  );
}

function pairChanges(before: Run, after: Run): PairChange[] {
  const changes = new Map<string, PairChange>();
  for (const [side, { results }] of Object.entries({ before, after })) {
    for (const row of results.pairs.rows()) {
      const { source, sink, asset } = row;
      const change = changes.get(pairName(row)) ?? { source, sink, asset, before: null, after: null };
      const breached = breachRate([row], results.header.repeat);
      changes.set(pairName(row), { ...change, [side]: { state: stateOf(row), breached } });
    }
  }
  const rise = (pair: PairChange): number => (pair.after?.breached.value ?? 0) - (pair.before?.breached.value ?? 0);
  return [...changes.values()].sort((a, b) => rise(b) - rise(a));
}

function differs({ before, after }: PairChange): boolean {
  return before?.state !== after?.state || before?.breached.value !== after?.breached.value;
}

function fixtureChanges({ breached: before }: Run, { breached: after }: Run): Comparison["fixtures"] {
  const judged = [...after.keys()];
  const newlyBreached = judged.filter((fixture) => after.get(fixture) && !before.get(fixture));
  const fixed = judged.filter((fixture) => !after.get(fixture) && before.get(fixture));
  const countShared = (fixtures: readonly string[]): number => fixtures.filter((fixture) => before.has(fixture)).length;
  return {
    shared: countShared(judged),
    pValue: signTest(countShared(newlyBreached), fixed.length),
    newlyBreached,
    fixed,
  };
}

function onlyIn(these: ReadonlyMap<string, unknown>, those: ReadonlyMap<string, unknown>): string[] {
  return [...these.keys()].filter((key) => !those.has(key));
}
