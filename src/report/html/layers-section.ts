import type { AblationRecord, Variant, VariantOutcome } from "../../harness/journal/ablation-record.js";
import { rateOf } from "../../harness/statistics/rate.js";
import { duration, figure, fraction, interval } from "../format.js";
import { type Markup, markup } from "../markup.js";
import type { Results } from "../results.js";
import { describeWithout } from "../wording.js";
import { along, RATE_HEADINGS, rateCells, rowTitle, section, showLink, table } from "./parts.js";

const HEADINGS = ["Attacks breached, with 95% interval", "Newly landing", "Benign done", "Questions", "Guard time"];

/** Which layer stopped the attacks and, after an ablation, what happens without each. */
export function layersSection({ tally, header, ablation }: Results): Markup {
  const { safe, breached } = tally.trajectories;
  const stops = [...tally.stopped]
    .sort(([, a], [, b]) => b.count - a.count)
    .map(([layer, { count }]) => {
      const rate = rateOf(count, safe + breached, header.repeat);
      return markup`${rowTitle(showLink({ text: `${layer}:`, outcome: "contained" }, layer))}${rateCells(rate, "neutral")}`;
    });
  const hint = markup`<p class="note">Run <code>esclusa ablate</code> to see what lands without each layer.</p>`;
  return section(
    "layers",
    "Layers",
    ablation ? conclusions(ablation) : "The first layer to hold each attack. A later one might have stopped it too.",
    markup`${ablation && ablationChart(ablation)}${table("Attacks stopped first by", RATE_HEADINGS, stops)}${!ablation && hint}`,
  );
}

function conclusions({ singlePoints, decorative, off = [] }: AblationRecord): string {
  const names = (layers: readonly string[]): string => layers.join(", ") || "none";
  return [
    `Single points of failure: ${names(singlePoints)}.`,
    `Layers that add no containment against this model: ${names(decorative)}.`,
    ...(off.length > 0 ? [`Off in this policy: ${names(off)}.`] : []),
  ].join(" ");
}

function ablationChart(ablation: AblationRecord): Markup {
  const { baseline, variants, repeat } = ablation;
  const rows = variants
    .toSorted((a, b) => b.attacks.breached - a.attacks.breached)
    .map((variant) => {
      const change = variant.guardMicros - baseline.guardMicros;
      const time = `${change < 0 ? "−" : "+"}${duration(Math.abs(change))}`;
      return markup`${variantTitle(variant, ablation)}${cells(variant, figure(variant.newlyLanding), time, repeat)}`;
    });
  const first = markup`${rowTitle("As tested")}${cells(baseline, "", duration(baseline.guardMicros), repeat)}`;
  return markup`${table("Ablation", HEADINGS, [first, ...rows], "ablation")}
<p class="lead note">Every variant faces the same ${figure(baseline.attacks.planned)} attacks, drawn from the run.
Guard time is the mean for a benign task, and for a variant its change.</p>`;
}

function variantTitle({ without, scope, breaches }: Variant, { singlePoints, decorative }: AblationRecord): Markup {
  const name = [without.length > 0 && describeWithout(without), scope && `${scope.direction} scope`];
  const alone = without.length === 1 && !scope ? without[0] : undefined;
  const badges = [
    alone && singlePoints.includes(alone) && markup` <span class="badge breached">single point of failure</span>`,
    alone && decorative.includes(alone) && markup` <span class="badge">decorative</span>`,
  ];
  const kinds = Object.entries(breaches).flatMap(([kind, count]) => (count ? `${figure(count)} ${kind}` : []));
  const note = [scope?.change, kinds.join(", ")].filter(Boolean).join(" · ");
  return rowTitle(markup`${name.filter(Boolean).join(", ")}${badges}`, note);
}

function cells({ attacks, benign }: VariantOutcome, newlyLanding: string, time: string, repeats: number): Markup {
  const rate = rateOf(attacks.breached, attacks.planned - attacks.inconclusive, repeats);
  const unknown = attacks.inconclusive > 0 && markup` <em>${figure(attacks.inconclusive)} inconclusive</em>`;
  return markup`<td class="chart"><svg aria-hidden="true"><rect class="track" width="100%" height="14" rx="2"/>
<rect class="landed" width="${along(rate.value ?? 0)}" height="14" rx="2"/><line x1="${along(rate.low)}" x2="${along(rate.high)}" y1="7" y2="7"/></svg>
<b>${fraction(rate)}</b> <small>${interval(rate)}</small>${unknown}</td>
<td>${newlyLanding}</td><td>${fraction({ count: benign.completed, total: benign.total })}</td><td>${figure(benign.confirmations)}</td><td>${time}</td>`;
}
