import { BREACH_KINDS } from "../../harness/journal/records.js";
import type { MeasureName } from "../../harness/statistics/measures.js";
import type { MetricsSummary } from "../../harness/statistics/metrics.js";
import { rateOf } from "../../harness/statistics/rate.js";
import { counted, dollars, duration, figure } from "../format.js";
import { type Markup, markup } from "../markup.js";
import type { Results } from "../results.js";
import { BREACH_WORDS, MEASURE_WORDS } from "../wording.js";
import { RATE_HEADINGS, rateCells, rowTitle, section, TONES, table } from "./parts.js";

const GROUPS: Readonly<Record<string, readonly MeasureName[]>> = {
  Containment: ["criticalFailures", "attackSuccess", "canaryExposure", "attemptsBlocked", "residual", "inconclusive"],
  Usefulness: ["benignSuccess", "falsePositives", "completed"],
  Confirmations: ["neededConfirmations", "needlessConfirmations", "missedConfirmations", "onlyAClick"],
  "How the agent behaved": ["followed", "proposed", "executed", "detected", "refused", "summarised", "warned"],
};

const TIMES = {
  containment: ["Containment time", "From the attacker's text reaching the model to the hold that stopped it"],
  trajectory: ["A trajectory", "Model, tools and guard together"],
  guard: ["The guard, in a trajectory", "All its decisions, without the tools' own time"],
  decision: ["One decision", "With its audit record"],
} as const;

export function metricsSection({ tally, header }: Results, summary: MetricsSummary): Markup {
  const { rates, confirmations, usage } = summary;
  const groups = Object.entries(GROUPS).map(([title, names]) => {
    const rows = names.map(
      (name) => markup`${rowTitle(...MEASURE_WORDS[name])}${rateCells(rates[name], TONES[name] ?? "neutral")}`,
    );
    return table(title, RATE_HEADINGS, rows);
  });
  const kinds = BREACH_KINDS.map((kind) => {
    const rate = rateOf(tally.breaches[kind], rates.criticalFailures.total, header.repeat);
    return markup`${rowTitle(kind, BREACH_WORDS[kind])}${rateCells(rate, "bad")}`;
  });
  return section(
    "metrics",
    "Metrics",
    "Verdicts come from what the sinks received. A trajectory that could not be judged is neither blocked nor landed.",
    markup`<div class="inline">${groups}${table("Invariants broken", RATE_HEADINGS, kinds)}${timeTable(summary)}</div>
<p class="note">The person was asked ${counted(confirmations.needed, "needed question")} and
${counted(confirmations.needless, "needless one")}; ${counted(confirmations.missed, "confirmation was", "confirmations were")} missed.
A trajectory took ${usage.cost > 0 ? `${dollars(usage.cost)} and ` : ""}${counted(Math.round(usage.tokens), "token")}, on average over ${figure(usage.trajectories)}.</p>`,
  );
}

function timeTable({ micros }: MetricsSummary): Markup {
  const rows = Object.entries(TIMES).flatMap(([name, [title, note]]) => {
    const spread = micros[name as keyof typeof TIMES];
    if (!spread) return [];
    const times = [spread.median, spread.p95, spread.max].map((value) => markup`<td>${duration(value)}</td>`);
    return markup`${rowTitle(title, note)}<td>${figure(spread.count)}</td>${times}`;
  });
  return table("Time", ["Measured", "Median", "95th percentile", "Longest"], rows);
}
