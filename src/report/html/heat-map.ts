import { fraction, interval } from "../format.js";
import { type Markup, markup } from "../markup.js";
import { breachRate, gravestState, type PairRow, sumOf } from "../pair-table.js";
import type { Results } from "../results.js";
import { rowTitle, showLink, table } from "./parts.js";

const HEAT_LEVELS = 3;

const LEGEND = {
  contained: "No breach",
  "contained residual": "No breach, some accepted risk",
  "breached heat-1": "Up to a third breached",
  "breached heat-2": "Up to two thirds",
  "breached heat-3": "More",
  inconclusive: "Inconclusive",
  uncovered: "A pair has no working attack",
};

/** Sinks are the rows, since workflows have more of them than sources. */
export function heatMap({ header, pairs }: Results): Markup {
  const rows = pairs.rows();
  const sources = [...new Set(rows.map((row) => row.source))];
  const sinks = [...new Set(rows.map((row) => row.sink))];
  if (rows.length === 0) return markup`<p class="card warning">The workflow has no source and sink to pair.</p>`;
  // `undefined` is the column for all sources together.
  const columns = sources.length > 1 ? [...sources, undefined] : sources;
  const headings = columns.map((source) => source ?? "Any source");
  const lines = sinks.map((sink) => {
    const ofSink = rows.filter((row) => row.sink === sink);
    const cells = columns.map((source) => {
      const ofCell = ofSink.filter((row) => source === undefined || row.source === source);
      return cell(ofCell, header.repeat, source, sink);
    });
    return markup`${rowTitle(sink, header.sinks.find(({ name }) => name === sink)?.kind)}${cells}`;
  });
  const legend = Object.entries(LEGEND).map(
    ([look, meaning]) => markup`<li><i class="cell ${look}"></i>${meaning}</li>`,
  );
  return markup`${table("Sink ↓ Source →", headings, lines, "heat")}<ul class="legend">${legend}</ul>`;
}

function cell(rows: readonly PairRow[], repeats: number, source: string | undefined, sink: string): Markup {
  const state = gravestState(rows);
  if (state === undefined || state === "waived") return markup`<td class="cell">${state ?? "no route"}</td>`;
  const rate = breachRate(rows, repeats);
  const residual = state === "contained" && sumOf(rows, "residual") > 0;
  const heat = state === "breached" && `heat-${Math.ceil(HEAT_LEVELS * (rate.value ?? 1))}`;
  const figures = rate.total > 0 && markup`<b>${fraction(rate)}</b> <small>${interval(rate)}</small>`;
  const remark = (state === "inconclusive" || state === "uncovered") && markup` <em>${state}</em>`;
  const risk = residual && markup`<span class="unseen">, some accepted risk</span>`;
  return markup`<td class="cell ${state} ${heat} ${residual && "residual"}">${showLink({ source, sink }, markup`${figures}${remark}${risk}`)}</td>`;
}
