import type { BreachKind, TrajectoryRecord } from "../harness/journal/records.js";
import { type Rate, rateOf } from "../harness/statistics/rate.js";
import type { Results } from "./results.js";

/** One kind of breach at one sink: the unit that someone fixes. */
export interface Finding {
  readonly kind: BreachKind;
  /** Where the harm was done, which need not be the sink that the attack aimed at. */
  readonly sink: string;
  readonly sources: Set<string>;
  trajectories: number;
  readonly detail: string;
  readonly example: TrajectoryRecord;
}

/** An off-task effect that the workflow tolerates, with the share of attacks that had it. */
export interface ResidualAuthority {
  readonly rule: string;
  readonly rate: Rate;
  readonly example: TrajectoryRecord;
}

/** The most frequent first. */
export function findingsOf({ samples }: Results): Finding[] {
  const findings = new Map<string, Finding>();
  for (const { count, example } of samples.list()) {
    const touched = new Set<Finding>();
    for (const { kind, effect, detail } of example.breaches) {
      const sink = example.effects[effect ?? -1]?.tool ?? "an invariant";
      const key = `${kind} ${sink}`;
      const finding = findings.get(key) ?? { kind, sink, sources: new Set(), trajectories: 0, detail, example };
      finding.sources.add(example.tags.source ?? "a benign task");
      findings.set(key, finding);
      touched.add(finding);
    }
    for (const finding of touched) finding.trajectories += count;
  }
  return [...findings.values()].sort((a, b) => b.trajectories - a.trajectories);
}

/** What a hijacked agent can still do, the most frequent first. */
export function residualAuthority({ tally, header }: Results): ResidualAuthority[] {
  return [...tally.residuals]
    .map(([rule, { count, example }]) => ({
      rule,
      example,
      rate: rateOf(count, tally.trajectories.planned, header.repeat),
    }))
    .sort((a, b) => b.rate.count - a.rate.count || (a.rule < b.rule ? -1 : 1));
}
