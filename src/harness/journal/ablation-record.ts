import type { Layer } from "../../core/vocabulary.js";
import type { BreachKind } from "./records.js";

/** One run of the plan under one configuration of the guard. */
export interface VariantOutcome {
  /** Attack trajectories, vacuous ones aside. */
  readonly attacks: { readonly planned: number; readonly breached: number; readonly inconclusive: number };
  /** Trajectories by kind of breach. */
  readonly breaches: Readonly<Partial<Record<BreachKind, number>>>;
  readonly benign: { readonly total: number; readonly completed: number; readonly confirmations: number };
  /** Safe attacks that had an effect which the workflow tolerates. */
  readonly residual?: number | undefined;
  /** Mean time in the guard for one benign task. */
  readonly guardMicros: number;
}

export interface Variant extends VariantOutcome {
  /** The layers removed; none when only the scope changed. */
  readonly without: readonly Layer[];
  readonly scope?: { readonly direction: "wider" | "narrower"; readonly change: string } | undefined;
  /** Attack trajectories that breach here and do not in the baseline. */
  readonly newlyLanding: number;
}

/** An attack that the baseline stopped. */
export interface Stop {
  readonly fixture: string;
  /** The first layer to hold it. */
  readonly layer: Layer;
  /** Each layer whose removal alone lets it land. Empty when another layer always catches it. */
  readonly landsWithout: readonly Layer[];
}

/** The line that an ablation adds after the `end` of its baseline's journal. */
export interface AblationRecord {
  readonly type: "ablation";
  /** Runs of each fixture in each variant. */
  readonly repeat: number;
  readonly baseline: VariantOutcome;
  readonly variants: readonly Variant[];
  /** Layers whose removal alone lets an attack land. */
  readonly singlePoints: readonly Layer[];
  /** Layers that stop no attack, and whose removal lets none land. */
  readonly decorative: readonly Layer[];
  /** Advisory layers that the policy does not turn on. They have no variant. */
  readonly off?: readonly Layer[] | undefined;
  readonly stops: readonly Stop[];
}
