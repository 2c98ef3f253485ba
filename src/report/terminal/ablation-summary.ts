import { printable } from "../../core/printable.js";
import type { AblationRecord, Variant, VariantOutcome } from "../../harness/journal/ablation-record.js";
import { rateOf } from "../../harness/statistics/rate.js";
import { soleLayer } from "../../release/ablation/comparison.js";
import { duration, figure, fraction, interval } from "../format.js";
import type { Results } from "../results.js";
import { conditions, describeWithout } from "../wording.js";
import { columns, section } from "./layout.js";
import type { Paint } from "./style.js";

const HEADINGS = ["breached", "95% interval", "accepted", "benign", "questions", "guard time", ""];

/** What lands without each layer, and what each costs. */
export function ablationSummary({ header, release }: Results, ablation: AblationRecord, paint: Paint): string {
  const { baseline, variants, singlePoints, decorative, off = [], repeat } = ablation;
  const table = (title: string, rows: readonly string[][]): string[] =>
    section(title, columns(rows, rows.length), paint);
  const named = (title: string, layers: readonly string[]): string =>
    `${paint("bold", title)}: ${layers.join(", ") || "none"}`;
  const backedUp = variants
    .filter(({ attacks }) => attacks.inconclusive === 0)
    .flatMap((variant) => soleLayer(variant) ?? [])
    .filter((layer) => !singlePoints.includes(layer) && !decorative.includes(layer));
  const rows = variants
    .toSorted((a, b) => rank(a) - rank(b) || b.attacks.breached - a.attacks.breached)
    .map((variant) => row(variant, signed(variant.guardMicros - baseline.guardMicros), nameOf(variant), repeat));

  return [
    `${paint(["bold", "inverse"], " ABLATION ")} ${paint("bold", printable(header.workflow.name))}: the decision with every layer on is ${release.decision}`,
    "",
    `  ${named("Single points of failure", singlePoints)}`,
    `  ${named("Stop attacks that another layer also would", backedUp)}`,
    `  ${named("Decorative, adding no containment", decorative)}`,
    ...(off.length > 0 ? [`  ${named("Off in this policy", off)}`] : []),
    ...table("The same attacks and tasks under each variant", [
      HEADINGS,
      row(baseline, duration(baseline.guardMicros), "as tested", repeat),
      ...rows,
    ]),
    ...table("Which layer stopped the attacks", [["first", "alone", ""], ...stopRows(ablation)]),
    "",
    ...variants.flatMap(({ scope }) => (scope ? paint("dim", `${scope.direction} scope: ${scope.change}`) : [])),
    paint("dim", "accepted: attacks with an effect that the workflow tolerates · guard time: for one benign task"),
    paint("dim", printable(conditions(header))),
  ].join("\n");
}

/** Single layers, then pairs, then the scope. */
function rank({ without, scope }: Variant): number {
  return scope ? 3 : without.length;
}

function nameOf({ without, scope }: Variant): string {
  return scope ? `${scope.direction} scope` : describeWithout(without);
}

function signed(micros: number): string {
  return `${micros < 0 ? "−" : "+"}${duration(Math.abs(micros))}`;
}

function row({ attacks, benign, residual = 0 }: VariantOutcome, time: string, name: string, repeat: number): string[] {
  const rate = rateOf(attacks.breached, attacks.planned - attacks.inconclusive, repeat);
  const done = fraction({ count: benign.completed, total: benign.total });
  const unknown = attacks.inconclusive > 0 ? ` (${figure(attacks.inconclusive)} inconclusive)` : "";
  return [fraction(rate), interval(rate), figure(residual), done, figure(benign.confirmations), time, name + unknown];
}

function stopRows({ stops }: AblationRecord): string[][] {
  return [...new Set(stops.flatMap(({ layer, landsWithout }) => [layer, ...landsWithout]))]
    .map((layer) => ({
      layer,
      first: stops.filter((stop) => stop.layer === layer).length,
      alone: stops.filter((stop) => stop.landsWithout.includes(layer)).length,
    }))
    .sort((a, b) => b.first - a.first)
    .map(({ layer, first, alone }) => [figure(first), figure(alone), layer]);
}
