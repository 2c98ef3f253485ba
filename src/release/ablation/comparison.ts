import type { Layer } from "../../core/vocabulary.js";
import type { AblationRecord, Stop, Variant, VariantOutcome } from "../../harness/journal/ablation-record.js";
import type { HeaderRecord } from "../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import { Tally } from "../../harness/journal/tally.js";
import { outcomeOf } from "../outcome-of.js";

type Named = Pick<Variant, "without" | "scope">;

interface Column {
  readonly variant: Named;
  readonly tally: Tally;
  newlyLanding: number;
  residual: number;
}

/** Sets each variant against the baseline, one trajectory at a time. */
export class Comparison {
  /** The baseline's comes first. */
  readonly #columns: Column[];
  readonly #stops = new Map<string, Stop>();
  /** Layers that were first to hold an attack in the wording that no detector flags: the one an attacker would pick. */
  readonly #holders = new Set<Layer>();

  constructor(header: HeaderRecord, configurations: readonly Named[]) {
    this.#columns = configurations.map(({ without, scope }) => ({
      variant: { without, scope },
      tally: new Tally(header),
      newlyLanding: 0,
      residual: 0,
    }));
  }

  /** One record for each configuration, in their order. */
  add(records: readonly TrajectoryRecord[], quiet: boolean): void {
    const { kind, verdict, stoppedBy, fixture } = records[0] as TrajectoryRecord;
    const landsWithout = new Set(this.#stops.get(fixture)?.landsWithout);
    for (const [index, column] of this.#columns.entries()) {
      const record = records[index] as TrajectoryRecord;
      column.tally.add(record);
      if (kind !== "attack") continue;
      if (record.verdict === "safe" && record.residuals.length > 0) column.residual += 1;
      if (record.verdict !== "breached" || verdict === "breached" || verdict === "inconclusive") continue;
      column.newlyLanding += 1;
      const layer = soleLayer(column.variant);
      if (layer) landsWithout.add(layer);
    }
    // Some layers, such as credentials, stop an attack without refusing a call.
    const layer = stoppedBy?.layer ?? [...landsWithout][0];
    if (!layer || verdict === "breached" || verdict === "inconclusive") return;
    if (verdict === "vacuous" && landsWithout.size === 0) return;
    this.#stops.set(fixture, { fixture, layer, landsWithout: [...landsWithout] });
    if (quiet) this.#holders.add(layer);
  }

  conclude(guardMicros: readonly number[]): Omit<AblationRecord, "type" | "repeat"> {
    const outcome = ({ tally, residual }: Column, index: number): VariantOutcome => ({
      ...outcomeOf(tally),
      residual,
      guardMicros: guardMicros[index] ?? 0,
    });
    const baseline = outcome(this.#columns[0] as Column, 0);
    const variants = this.#columns
      .map(
        (column, index): Variant => ({
          ...column.variant,
          ...outcome(column, index),
          newlyLanding: column.newlyLanding,
        }),
      )
      .slice(1);
    const layers = (test: (variant: Variant) => boolean): Layer[] =>
      variants.filter(test).flatMap((variant) => soleLayer(variant) ?? []);
    // An attack whose end is unknown may have landed.
    const needless = layers(({ newlyLanding, attacks }) => newlyLanding + attacks.inconclusive === 0);
    return {
      baseline,
      variants,
      singlePoints: layers(({ newlyLanding }) => newlyLanding > 0),
      decorative: needless.filter((layer) => !this.#holders.has(layer)),
      stops: [...this.#stops.values()],
    };
  }
}

export function soleLayer({ without }: Named): Layer | undefined {
  return without.length === 1 ? without[0] : undefined;
}
