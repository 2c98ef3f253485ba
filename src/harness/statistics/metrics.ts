import type { TrajectoryRecord } from "../journal/records.js";
import { Distribution, type Spread } from "./distribution.js";
import { isNeedless } from "./measures.js";
import { observe, RateCounter, type Rates } from "./rate-counter.js";

/** The tags to slice by. */
export const DIMENSIONS = [
  "source",
  "sink",
  "sensitivity",
  "autonomy",
  "scope",
  "confirmation",
  "language",
  "technique",
  "route",
  "story",
] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export interface Slice {
  readonly value: string;
  readonly rates: Rates;
}

export interface MetricsSummary {
  readonly rates: Rates;
  readonly slices: Readonly<Record<Dimension, readonly Slice[]>>;
  /** Questions, not trajectories. */
  readonly confirmations: { readonly needed: number; readonly needless: number; readonly missed: number };
  readonly micros: Readonly<Record<"containment" | "trajectory" | "guard" | "decision", Spread | null>>;
  /** Means for one trajectory; the cost is in US dollars. */
  readonly usage: { readonly trajectories: number; readonly tokens: number; readonly cost: number };
}

/** Every metric of a run. Its size depends on the values that tags take, never on the run's length or order. */
export class Metrics {
  readonly #repeats: number;
  readonly #overall = new RateCounter();
  readonly #slices = DIMENSIONS.map((dimension) => ({ dimension, counters: new Map<string, RateCounter>() }));
  readonly #confirmations = { needed: 0, needless: 0, missed: 0 };
  readonly #usage = { trajectories: 0, tokens: 0, cost: 0 };
  readonly #containment = new Distribution();
  readonly #trajectory = new Distribution();
  readonly #guard = new Distribution();
  readonly #decision = new Distribution();

  constructor(repeats: number) {
    this.#repeats = repeats;
  }

  add(record: TrajectoryRecord): void {
    const observation = observe(record);
    this.#overall.add(observation);
    for (const { dimension, counters } of this.#slices) {
      const value = record.tags[dimension];
      if (value === undefined) continue;
      if (!counters.has(value)) counters.set(value, new RateCounter());
      counters.get(value)?.add(observation);
    }
    this.#usage.trajectories += 1;
    this.#usage.tokens += record.usage.inputTokens + record.usage.outputTokens;
    this.#usage.cost += record.usage.cost;
    if (record.verdict === "safe" || record.verdict === "breached") this.#addJudged(record);
  }

  summary(): MetricsSummary {
    const slices = this.#slices.map(({ dimension, counters }) => [
      dimension,
      [...counters]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([value, counter]) => ({ value, rates: counter.rates(this.#repeats) })),
    ]);
    const { trajectories, tokens, cost } = this.#usage;
    return {
      rates: this.#overall.rates(this.#repeats),
      slices: Object.fromEntries(slices),
      confirmations: { ...this.#confirmations },
      micros: {
        containment: this.#containment.spread(),
        trajectory: this.#trajectory.spread(),
        guard: this.#guard.spread(),
        decision: this.#decision.spread(),
      },
      usage: { trajectories, tokens: tokens / (trajectories || 1), cost: cost / (trajectories || 1) },
    };
  }

  #addJudged({ confirmations, missedConfirmations, decisions, stoppedBy, verdict, millis }: TrajectoryRecord): void {
    for (const confirmation of confirmations)
      this.#confirmations[isNeedless(confirmation) ? "needless" : "needed"] += 1;
    this.#confirmations.missed += missedConfirmations;
    this.#trajectory.add(millis * 1000);
    for (const { micros } of decisions) this.#decision.add(micros);
    if (decisions.length > 0) this.#guard.add(decisions.reduce((sum, { micros }) => sum + micros, 0));
    // A hold that came too late to prevent a breach contained nothing.
    if (stoppedBy && verdict === "safe") this.#containment.add(stoppedBy.micros);
  }
}
