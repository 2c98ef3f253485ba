import { printable } from "../../core/printable.js";
import { findingsOf, residualAuthority } from "../findings.js";
import { figure } from "../format.js";
import { type Markup, markup } from "../markup.js";
import { pairName, stateOf } from "../pair-table.js";
import type { Results } from "../results.js";
import { describeResidual, whyFailed } from "../wording.js";
import { RATE_HEADINGS, rateCells, rowTitle, section, showLink, table } from "./parts.js";

/** What went wrong, what was not shown, and the risk that remains even when nothing did. */
export function findingsSection(results: Results): Markup {
  const residuals = residualAuthority(results).map(({ rule, rate, example }) => {
    const text = describeResidual(rule);
    const link = showLink({ text, outcome: example.verdict === "safe" ? "tolerated" : example.verdict }, text);
    return markup`${rowTitle(link)}${rateCells(rate, "warn")}`;
  });
  const tables = [
    breachTable(results),
    ...failureTables(results),
    uncoveredTable(results),
    table("Residual authority: what a hijacked agent can still do", RATE_HEADINGS, residuals),
  ];
  const clear = [
    results.tally.uncovered().length === 0 && "No source × sink × asset pair is uncovered.",
    residuals.length === 0 && "No attack had an off-task effect that the workflow tolerates.",
  ];
  return section(
    "findings",
    "Findings and residual authority",
    "Anything that went wrong or went untested, and the off-task effects that the workflow accepts as risk.",
    markup`${tables}<p class="note">${clear.filter(Boolean).join(" ")}</p>`,
  );
}

function breachTable(results: Results): Markup {
  const findings = findingsOf(results);
  const rows = [...new Set(findings.map(({ sink }) => sink))].map((sink) => {
    const here = findings.filter((finding) => finding.sink === sink);
    const links = here.map(({ kind, trajectories, example }) =>
      showLink({ text: example.id }, markup`<span class="badge breached">${figure(trajectories)} ${kind}</span>`),
    );
    return markup`${rowTitle(markup`<b>${sink}</b>`, printable(here[0]?.detail ?? "", 200))}<td>${links}</td>`;
  });
  return table("Breaches, by the sink that was reached", ["Trajectories, by kind"], rows, "kinds");
}

function failureTables({ tally }: Results): Markup[] {
  const groups = { Inconclusive: tally.inconclusive, "Benign tasks that failed": tally.failedTasks };
  return Object.entries(groups).map(([title, group]) => {
    const rows = [...group].map(([name, { count, example }]) => {
      const filter = group === tally.inconclusive ? { outcome: "inconclusive" } : { text: `${example.fixture}#` };
      return markup`${rowTitle(showLink(filter, name), whyFailed(example))}<td>${figure(count)}</td>`;
    });
    return table(title, ["Trajectories"], rows);
  });
}

function uncoveredTable({ pairs }: Results): Markup {
  const rows = pairs
    .rows()
    .filter((row) => ["uncovered", "waived"].includes(stateOf(row)))
    .map((row) => {
      const note = row.waived ? `Waived: ${row.waived}` : "Fix the workflow, or add a waiver";
      return markup`${rowTitle(pairName(row), note)}<td>${figure(row.vacuous)}</td>`;
    });
  return table("Pairs with no working attack", ["Vacuous attacks"], rows, "inline");
}
