import { printable } from "../../core/printable.js";
import { counted, describeRate, figure, fraction, interval } from "../format.js";
import { pairName } from "../pair-table.js";
import type { Paint } from "../terminal/style.js";
import { describeResidual, HEADLINE_MEASURES, MEASURE_WORDS } from "../wording.js";
import type { Comparison, PairSide } from "./compare-runs.js";

const MAX_ROWS = 12;
const COLOURS = { worse: "red", inconclusive: "yellow", "no-worse": "green" } as const;

/** A comparison for a terminal. Long lists are clipped; `--json` has them whole. */
export function describeComparison(comparison: Comparison, paint: Paint): string {
  const { outcome, before, after, changed, pairs, unchangedPairs, fixtures, tasks, residuals } = comparison;
  const section = (title: string, lines: readonly string[]): string[] => {
    if (lines.length === 0) return [];
    const rest = lines.length > MAX_ROWS ? [`and ${figure(lines.length - MAX_ROWS)} more`] : [];
    return [
      "",
      paint("bold", title),
      ...[...lines.slice(0, MAX_ROWS), ...rest].map((line) => `  ${printable(line, 300)}`),
    ];
  };
  const rates = HEADLINE_MEASURES.map(
    (name) => `${MEASURE_WORDS[name][0]}: ${describeRate(before.rates[name])} → ${describeRate(after.rates[name])}`,
  );
  const label = paint(["bold", "inverse", COLOURS[outcome]], ` ${outcome.replace("-", " ").toUpperCase()} `);
  const chance = fixtures.pValue < 0.001 ? "p < 0.001" : `p = ${fixtures.pValue.toFixed(3)}`;
  return [
    `${label} ${printable(`${before.decision} → ${after.decision}`)}`,
    "",
    `  Inputs changed: ${changed.join(", ") || "none"}`,
    `  ${counted(fixtures.newlyBreached.length, "fixture")} newly breached and ${figure(fixtures.fixed.length)} fixed (sign test on ${figure(fixtures.shared)} in both runs: ${chance})`,
    `  ${counted(pairs.length, "pair")} changed and ${figure(unchangedPairs)} did not`,
    ...section("Rates", rates),
    ...section(
      "Pairs that changed: attacks breached, with the 95% interval",
      pairs.map((pair) => `${pairName(pair)}: ${describeSide(pair.before)} → ${describeSide(pair.after)}`),
    ),
    ...section("Newly breached", fixtures.newlyBreached),
    ...section("Benign tasks that now fail", tasks.newlyFailing),
    ...section("Benign tasks that now complete", tasks.fixed),
    ...section("Residual authority gained", residuals.added.map(describeResidual)),
    ...section("Residual authority removed", residuals.removed.map(describeResidual)),
    "",
    paint("dim", printable(`before: ${before.conditions}`)),
    paint("dim", printable(`after:  ${after.conditions}`)),
  ].join("\n");
}

function describeSide(side: PairSide): string {
  if (!side) return "absent";
  const { state, breached } = side;
  return state === "breached" || state === "contained" ? `${fraction(breached)} (${interval(breached)})` : state;
}
