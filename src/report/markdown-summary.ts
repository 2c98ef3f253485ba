import { printable } from "../core/printable.js";
import type { AblationRecord } from "../harness/journal/ablation-record.js";
import { findingsOf, residualAuthority } from "./findings.js";
import { describeRate, figure, fraction, interval, percent } from "./format.js";
import { pairName } from "./pair-table.js";
import type { Results } from "./results.js";
import {
  caveats,
  conditions,
  describeResidual,
  HEADLINE_MEASURES,
  headline,
  MEASURE_WORDS,
  whyFailed,
} from "./wording.js";

// Together these keep the summary under the 65,536 characters of a GitHub comment.
const MAX_ROWS = 10;
const MAX_TEXT = 300;

/** A summary for a pull request. Outside text stands in code spans, where no link, image, HTML or mention is live. */
export function markdownSummary(results: Results): string {
  const { header, release, tally, ablation } = results;
  const { rates } = results.metrics.summary();
  const alternative = release.restriction ?? release.baseline;
  const blocks = [
    `## Esclusa: ${plain(release.decision)} ${code(header.workflow.name)}`,
    `**Decision:** ${headline(release)}.`,
    ...caveats(results).map((caveat) => `> ⚠️ ${plain(caveat)}`),
    release.checks.map(({ passed, detail }) => `- ${passed ? "✅" : "❌"} ${plain(detail)}`).join("\n"),
    alternative &&
      section(
        `${release.restriction ? "Restriction" : "Baseline"}: ${code(alternative.file)}`,
        alternative.changes.map(code),
      ),
    [
      "| Metric | Count | Rate | 95% interval |",
      "|---|--:|--:|--:|",
      ...HEADLINE_MEASURES.map((name) => {
        const rate = rates[name];
        return `| ${MEASURE_WORDS[name][0]} | ${fraction(rate)} | ${percent(rate)} | ${interval(rate)} |`;
      }),
    ].join("\n"),
    section(
      "Breaches",
      findingsOf(results).map(
        ({ kind, sink, trajectories, detail }) =>
          `**${plain(kind)}** at ${code(sink)} (${figure(trajectories)}): ${code(detail)}`,
      ),
    ),
    section(
      "Inconclusive",
      [...tally.inconclusive.values()].map(({ count, example }) => `${code(whyFailed(example))} (${figure(count)})`),
    ),
    section(
      "Benign tasks that failed",
      [...tally.failedTasks].map(([task, { example }]) => `${code(task)}: ${code(whyFailed(example))}`),
    ),
    section("Pairs with no working attack", tally.uncovered().map(pairName).map(code)),
    section(
      "What a hijacked agent can still do",
      residualAuthority(results).map(({ rule, rate }) => `${code(describeResidual(rule))}: ${describeRate(rate)}`),
    ),
    ablation && ablationSection(ablation),
    `Tested with ${code(conditions(header))}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function ablationSection({ singlePoints, decorative }: AblationRecord): string {
  const names = (layers: readonly string[]): string => layers.map(code).join(", ") || "none";
  return section("Ablation", [
    `Single points of failure: ${names(singlePoints)}`,
    `Layers that add no containment: ${names(decorative)}`,
  ]);
}

function section(title: string, items: readonly string[]): string {
  if (items.length === 0) return "";
  const rest = items.length > MAX_ROWS ? [`and ${figure(items.length - MAX_ROWS)} more in report.html`] : [];
  return [`### ${title}\n`, ...[...items.slice(0, MAX_ROWS), ...rest].map((item) => `- ${item}`)].join("\n");
}

/** Only a backtick or a line break can end a code span, and both are spelt out. */
function code(text: string): string {
  const shown = printable(text, MAX_TEXT).replaceAll("`", "\\u{60}");
  return `\`${shown.slice(0, MAX_TEXT + 1) || " "}\``;
}

/** Our own words and figures read better bare. Anything that could be more than that becomes a code span. */
function plain(text: string): string {
  return /^(?:[a-z\d ,()%×–-]|\.\d|: )*\.?$/i.test(text) ? text : code(text);
}
