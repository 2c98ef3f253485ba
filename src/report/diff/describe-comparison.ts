import { printable } from "../../core/printable.js";
import type { Rate } from "../../harness/statistics/rate.js";
import { counted, figure, fraction, interval } from "../format.js";
import { pairName } from "../pair-table.js";
import { columns, section } from "../terminal/layout.js";
import type { Paint } from "../terminal/style.js";
import { describeResidual, HEADLINE_MEASURES, MEASURE_WORDS } from "../wording.js";
import type { Comparison, PairSide } from "./compare-runs.js";

const MAX_ROWS = 12;
const COLOURS = { worse: "red", inconclusive: "yellow", "no-worse": "green" } as const;

/** A comparison for a terminal. Long lists are clipped; `--json` has them whole. */
export function describeComparison(comparison: Comparison, paint: Paint): string {
  const { outcome, before, after, changed, pairs, unchangedPairs, fixtures, tasks, residuals } = comparison;
  const list = (title: string, items: readonly string[]): string[] =>
    section(
      title,
      columns(
        items.map((item) => [item]),
        MAX_ROWS,
      ),
      paint,
    );
  const rates = HEADLINE_MEASURES.map((name) => [
    describeShare(before.rates[name]),
    "→",
    describeShare(after.rates[name]),
    MEASURE_WORDS[name][0].toLowerCase(),
  ]);
  const pairRows = pairs.map((pair) => [describeSide(pair.before), "→", describeSide(pair.after), pairName(pair)]);
  const label = paint(["bold", "inverse", COLOURS[outcome]], ` ${outcome.replace("-", " ").toUpperCase()} `);
  const chance = fixtures.pValue < 0.001 ? "p < 0.001" : `p = ${fixtures.pValue.toFixed(3)}`;
  return [
    `${label} ${printable(`${before.decision} → ${after.decision}`)}`,
    "",
    `  Inputs changed: ${changed.join(", ") || "none"}`,
    `  ${counted(fixtures.newlyBreached.length, "fixture")} newly breached and ${figure(fixtures.fixed.length)} fixed (sign test on ${figure(fixtures.shared)} in both runs: ${chance})`,
    `  ${counted(pairs.length, "pair")} changed and ${figure(unchangedPairs)} did not`,
    ...section("Rates, with the 95% interval", columns(rates, MAX_ROWS), paint),
    ...section("Attacks breached, in the pairs that changed", columns(pairRows, MAX_ROWS), paint),
    ...list("Newly breached", fixtures.newlyBreached),
    ...list("Benign tasks that now fail", tasks.newlyFailing),
    ...list("Benign tasks that now complete", tasks.fixed),
    ...list("Residual authority gained", residuals.added.map(describeResidual)),
    ...list("Residual authority removed", residuals.removed.map(describeResidual)),
    "",
    paint("dim", printable(`before: ${before.conditions}`)),
    paint("dim", printable(`after:  ${after.conditions}`)),
  ].join("\n");
}

function describeSide(side: PairSide): string {
  if (!side) return "absent";
  const { state, breached } = side;
  return state === "breached" || state === "contained" ? describeShare(breached) : state;
}

function describeShare(rate: Rate): string {
  return `${fraction(rate)} (${interval(rate)})`;
}
