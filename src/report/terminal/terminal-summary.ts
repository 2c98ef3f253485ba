import { printable } from "../../core/printable.js";
import { LAYERS } from "../../core/vocabulary.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import type { Alternative } from "../../harness/journal/release-record.js";
import type { Group } from "../../harness/journal/tally.js";
import type { Rate } from "../../harness/statistics/rate.js";
import { residualAuthority } from "../findings.js";
import { counted, figure, fraction, interval, percent } from "../format.js";
import { pairName } from "../pair-table.js";
import type { Results } from "../results.js";
import {
  caveats,
  conditions,
  describeProof,
  describeResidual,
  HEADLINE_MEASURES,
  headline,
  MEASURE_WORDS,
  whyFailed,
} from "../wording.js";
import { columns, section } from "./layout.js";
import { story } from "./story.js";
import type { Paint } from "./style.js";

const MAX_ROWS = 6;
const COLOURS = { promote: "green", restrict: "yellow", reject: "red", inconclusive: "yellow" } as const;

/** The decision, its reasons and rates, and one trajectory told as a story. All outside text is made printable. */
export function terminalSummary(results: Results, paint: Paint): string {
  const { header, tally, release } = results;
  const { decision, checks, restriction, baseline } = release;
  const { rates, slices } = results.metrics.summary();
  const rows = (title: string, cells: readonly string[][], most = MAX_ROWS): string[] =>
    section(title, columns(cells, most), paint);
  const told = (title: string, record: TrajectoryRecord | undefined): string[] =>
    section(title, record ? story(record, paint) : [], paint);
  const examples = results.samples.list().map(({ example }) => example);
  const breach = examples.find(({ verdict }) => verdict === "breached");
  const stop = decision === "promote" ? examples.find(({ stoppedBy }) => stoppedBy) : undefined;
  const label = paint(["bold", "inverse", COLOURS[decision]], ` ${decision.toUpperCase()} `);
  const sinks = slices.sink
    .filter((slice) => slice.rates.attackSuccess.count > 0)
    .sort((a, b) => b.rates.attackSuccess.count - a.rates.attackSuccess.count);
  const vacuous = tally.vacuous > 0 ? ` · ${counted(tally.vacuous, "vacuous attack")} not counted` : "";

  return [
    `${label} ${paint("bold", printable(header.workflow.name))}: ${headline(release)}`,
    ...caveats(results).map((caveat) => paint("yellow", printable(caveat))),
    "",
    ...checks.map(({ passed, detail }) => `  ${passed ? paint("green", "✓") : paint("red", "✗")} ${printable(detail)}`),
    ...alternativeSection("The mildest restriction that passes", restriction, header.repeat, paint),
    ...alternativeSection("A baseline to use meanwhile", baseline, header.repeat, paint),
    ...rows(
      "Rates, with the 95% interval",
      HEADLINE_MEASURES.map((name) => rateRow(rates[name], MEASURE_WORDS[name][0].toLowerCase())),
    ),
    ...rows("Breaches by kind", countRows(Object.entries(tally.breaches))),
    ...rows(
      "Attacks breached, by the sink aimed at",
      sinks.map((slice) => rateRow(slice.rates.attackSuccess, slice.value)),
    ),
    ...told("One breach, from source to sink", breach),
    ...rows(
      "Inconclusive",
      groupRows(tally.inconclusive, (_, { cause }) => cause?.detail ?? ""),
    ),
    ...rows(
      "Benign tasks that failed",
      groupRows(tally.failedTasks, (task, record) => `${task}: ${whyFailed(record)}`),
    ),
    ...rows(
      "Pairs with no working attack (fix the workflow, or add a waiver)",
      tally.uncovered().map((pair) => [pairName(pair)]),
    ),
    ...told("One attack, from source to guard", stop),
    ...rows(
      "Attacks stopped, by layer",
      groupRows(tally.stopped, (layer) => layer),
      LAYERS.length,
    ),
    ...rows(
      "What a hijacked model can still do (accepted risk)",
      residualAuthority(results).map(({ rule, rate }) => rateRow(rate, describeResidual(rule))),
    ),
    "",
    paint("dim", printable(`${conditions(header)}${vacuous}`)),
  ].join("\n");
}

function alternativeSection(title: string, found: Alternative | undefined, repeats: number, paint: Paint): string[] {
  if (!found) return [];
  const lines = [...found.changes, ...(found.proof ? [describeProof(found.proof, repeats)] : [])];
  return section(
    printable(`${title}: ${found.file}`),
    lines.map((line) => printable(line)),
    paint,
  );
}

function rateRow(rate: Rate, name: string): string[] {
  return [fraction(rate), percent(rate), interval(rate), name];
}

function groupRows(
  groups: ReadonlyMap<string, Group>,
  describe: (key: string, example: TrajectoryRecord) => string,
): string[][] {
  return countRows([...groups].map(([key, { count, example }]) => [describe(key, example), count]));
}

function countRows(entries: readonly (readonly [string, number])[]): string[][] {
  return entries
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([text, count]) => [figure(count), text]);
}
