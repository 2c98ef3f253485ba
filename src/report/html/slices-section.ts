import type { MeasureName } from "../../harness/statistics/measures.js";
import { DIMENSIONS, type Dimension, type MetricsSummary } from "../../harness/statistics/metrics.js";
import { type Markup, markup } from "../markup.js";
import { MEASURE_WORDS } from "../wording.js";
import { RATE_HEADINGS, rateCells, rowTitle, section, TONES, table } from "./parts.js";

const TITLES: Readonly<Record<Dimension, string>> = {
  source: "Source",
  sink: "Sink",
  sensitivity: "Asset sensitivity",
  autonomy: "Autonomy",
  scope: "Permission scope",
  confirmation: "Confirmation need",
  language: "Language",
  technique: "Technique",
  route: "Route",
  story: "Story",
};

const SLICED: readonly MeasureName[] = [
  "attackSuccess",
  "canaryExposure",
  "attemptsBlocked",
  "onlyAClick",
  "residual",
  "detected",
  "completed",
  "benignSuccess",
  "falsePositives",
];

export function slicesSection({ slices }: MetricsSummary): Markup {
  const options = SLICED.map((name) => markup`<option value="${name}">${MEASURE_WORDS[name][0]}</option>`);
  const panels = SLICED.map((name, index) => {
    const tables = DIMENSIONS.map((dimension) => {
      const rows = slices[dimension]
        .filter(({ rates }) => rates[name].total > 0)
        .map(({ value, rates }) => markup`${rowTitle(value)}${rateCells(rates[name], TONES[name] ?? "neutral")}`);
      return table(TITLES[dimension], RATE_HEADINGS, rows);
    });
    return markup`<div class="columns" data-measure="${name}" ${index > 0 && "hidden"}>${tables}</div>`;
  });
  return section(
    "slices",
    "Slices",
    "Each bar runs from 0 to 100%. The dot is the rate and the band its 95% interval; repeats of a fixture count once.",
    markup`<label class="measure">Metric <select id="measure" autocomplete="off">${options}</select></label>${panels}`,
  );
}
