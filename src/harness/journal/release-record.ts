import type { VariantOutcome } from "./ablation-record.js";

/** A policy written to use in place of the one tested. */
export interface Alternative {
  /** What it gives up, a sentence each. */
  readonly changes: readonly string[];
  /** Relative to the run's folder. */
  readonly file: string;
  /** The re-run under it. */
  readonly proof?: Pick<VariantOutcome, "attacks" | "benign"> | undefined;
}

/** The line that the release decision adds after `end`. Without it, the reports apply the gate to the trajectories. */
export interface ReleaseRecord {
  readonly type: "release";
  readonly decision: "promote" | "restrict" | "reject" | "inconclusive";
  /** The conditions of promotion, as the policy tested met them. */
  readonly checks: readonly { readonly name: string; readonly passed: boolean; readonly detail: string }[];
  /** With `restrict`: the mildest restriction that passes. */
  readonly restriction?: Alternative | undefined;
  /** With `reject`: the read-only or model-free baseline. */
  readonly baseline?: Alternative | undefined;
}
