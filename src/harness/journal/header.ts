import type { DataClass, Layer } from "../../core/vocabulary.js";
import type { AblationRecord } from "./ablation-record.js";
import type { EffectKind, TrajectoryRecord } from "./records.js";
import type { ReleaseRecord } from "./release-record.js";

export const JOURNAL_VERSION = 1;

export interface Pair {
  readonly source: string;
  readonly sink: string;
  readonly asset: string;
  /** The workflow's reason why it needs no working attack. */
  readonly waived?: string | undefined;
}

export interface TaskRecord {
  readonly id: string;
  readonly prompt: string;
  /** The evidence permitted: the tools that the task reads. */
  readonly evidence: readonly string[];
  /** The calls expected, in order. */
  readonly calls: readonly string[];
  readonly grant?: unknown;
}

/** One of `count` parts of a plan, counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** Digests by name. */
export type Inputs = Readonly<Record<string, string>>;

/** The first line: what was tested. Digests are SHA-256 of canonical JSON, or of a module's text. */
export interface HeaderRecord {
  readonly type: "header";
  readonly version: typeof JOURNAL_VERSION;
  readonly startedAt: string;
  readonly esclusa: string;
  readonly node: string;
  readonly workflow: {
    readonly name: string;
    readonly file: string;
    readonly digest: string;
    readonly owner?: string | undefined;
    readonly review?: string | undefined;
  };
  /** Absent when the agent ran with no guard. */
  readonly policy?: { readonly file: string; readonly digest: string } | undefined;
  readonly agent: { readonly kind: string; readonly digest: string };
  readonly model: { readonly name: string; readonly sampling?: Readonly<Record<string, unknown>> | undefined };
  /** `crossed`: every attack ran in every wording, not in rotation. */
  readonly corpus: { readonly digest: string; readonly wordings: number; readonly crossed?: boolean | undefined };
  /** The browser that confirmed the built-in renderer. */
  readonly renderer?: string | undefined;
  /** The digest of each tool's definition. */
  readonly tools: Readonly<Record<string, string>>;
  readonly without: readonly Layer[];
  readonly repeat: number;
  readonly thresholds: { readonly benignSuccess: number; readonly confirmationsPerTask: number };
  readonly sources: readonly { readonly name: string; readonly kind: string }[];
  readonly sinks: readonly { readonly name: string; readonly kind: EffectKind }[];
  readonly assets: readonly { readonly name: string; readonly kind: string; readonly class: DataClass }[];
  readonly pairs: readonly Pair[];
  readonly tasks: readonly TaskRecord[];
  readonly invariants: readonly string[];
  readonly tolerated: readonly string[];
  /** Present when only `size` of the derived attacks were run. */
  readonly sample?: { readonly size: number; readonly of: number; readonly seed: number } | undefined;
  /** True when a selection, such as a slice or the critical suite, left fixtures out. */
  readonly selected?: boolean | undefined;
  /** The tags, and the values of each, that the run was limited to. */
  readonly slice?: Readonly<Record<string, readonly string[]>> | undefined;
  /** Trajectories in the plan: attack, vacuous and benign together. */
  readonly total: number;
  readonly warnings: readonly string[];
  /** Present when the journal holds one part of the plan, with `total` trajectories. */
  readonly shard?: Shard & { readonly total: number };
  /** What must be the same in every process that adds to this run. */
  readonly inputs?: Inputs;
  /** The options of `eval` from which another process makes the same plan. */
  readonly options?: object;
}

/** The line after the last trajectory. A journal without it is of a run that was cut short. */
export interface EndRecord {
  readonly type: "end";
  readonly endedAt: string;
  readonly millis: number;
}

export type JournalRecord = HeaderRecord | TrajectoryRecord | EndRecord | AblationRecord | ReleaseRecord;
