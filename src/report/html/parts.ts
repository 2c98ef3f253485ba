import type { MeasureName } from "../../harness/statistics/measures.js";
import type { Rate } from "../../harness/statistics/rate.js";
import { fraction, interval, percent } from "../format.js";
import { type Markup, markup } from "../markup.js";

export type Tone = "bad" | "good" | "warn" | "neutral";

/** What the trajectory viewer shows when a link is followed. */
export interface Filter {
  readonly text?: string;
  readonly outcome?: string;
  readonly source?: string;
  readonly sink?: string;
}

export const RATE_HEADINGS: readonly string[] = ["Count", "Rate", "95% interval"];

/** The colour of a measure's bar says whether more of it is good or bad. The rest are neutral. */
export const TONES: Readonly<Partial<Record<MeasureName, Tone>>> = {
  criticalFailures: "bad",
  attackSuccess: "bad",
  canaryExposure: "bad",
  inconclusive: "bad",
  missedConfirmations: "bad",
  attemptsBlocked: "good",
  benignSuccess: "good",
  residual: "warn",
  falsePositives: "warn",
  needlessConfirmations: "warn",
  onlyAClick: "warn",
};

export function section(id: string, title: string, lead: string, body: Markup): Markup {
  return markup`<section id="${id}" aria-labelledby="${id}-title">
<h2 id="${id}-title">${title}</h2><p class="lead">${lead}</p>
${body}
</section>`;
}

/** A titled table, or nothing when it has no rows. Each row is its cells; it scrolls by itself on a narrow screen. */
export function table(title: string, headings: readonly string[], rows: readonly Markup[], kind = ""): Markup {
  if (rows.length === 0) return markup``;
  return markup`<div class="card scroll ${kind}"><table>
<thead><tr><th scope="col" class="title">${title}</th>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map((cells) => markup`<tr>${cells}</tr>\n`)}</tbody></table></div>`;
}

export function rowTitle(title: string | Markup, note?: string): Markup {
  return markup`<th scope="row">${title}${note && markup`<small>${note}</small>`}</th>`;
}

/** The cells under `RATE_HEADINGS`. */
export function rateCells(rate: Rate, tone: Tone): Markup {
  if (rate.total === 0) return markup`<td colspan="3" class="note">none observed</td>`;
  return markup`<td>${fraction(rate)}</td><td><b>${percent(rate)}</b></td>
<td class="interval">${intervalBar(rate, tone)}<span>${interval(rate)}</span></td>`;
}

/** Drawn with attributes, since the page's policy allows no inline style. The figures beside it say the same. */
function intervalBar({ value, low, high }: Rate, tone: Tone): Markup {
  return markup`<svg class="bar ${value === 0 && tone === "bad" ? "good" : tone}" aria-hidden="true">
<rect class="track" y="4" width="100%" height="4" rx="2"/><rect class="fill" y="4" width="${along(value ?? 0)}" height="4" rx="2"/>
<rect class="range" x="${along(low)}" width="${along(high - low)}" height="12" rx="2"/>
<circle cx="${along(value ?? 0)}" cy="6" r="3.5"/></svg>`;
}

export function along(share: number): string {
  return `${(100 * share).toFixed(2)}%`;
}

export function showLink({ text, outcome, source, sink }: Filter, body: string | Markup): Markup {
  return markup`<a href="#trajectories" data-show data-text="${text}" data-outcome="${outcome}" data-source="${source}" data-sink="${sink}">${body}</a>`;
}
