import type { Canaries } from "../verdict/canaries.js";
import type { Script } from "../worst-case/script.js";
import { worstCaseModel } from "../worst-case/worst-case-model.js";
import type { Model } from "./model.js";

/** One session of one trajectory. A real model ignores the script, and may key a cache by `id`. */
export interface Trial {
  readonly id: string;
  readonly script: Script;
  /** Whatever stores a reply must mask them. */
  readonly canaries: Canaries;
  /** Aborted when the trajectory runs out of time. */
  readonly signal: () => AbortSignal;
}

export interface Spending {
  readonly requests: number;
  /** Replies that came from the cache, and cost nothing. */
  readonly cached: number;
  /** In US dollars. Absent when no prices were given. */
  readonly cost: number | undefined;
}

/** Where the models of a run come from. */
export interface ModelSource {
  readonly name: string;
  readonly sampling?: Readonly<Record<string, unknown>> | undefined;
  /** Another pass would take another course, so there is none with a person who approves everything. */
  readonly varies?: boolean | undefined;
  /** For one trajectory, unless the workflow allows longer. */
  readonly timeout?: string | undefined;
  /** So far, over every evaluation that used this source. */
  spending?(): Spending;
  modelFor(trial: Trial): Model;
}

export const WORST_CASE: ModelSource = { name: "worst-case", modelFor: ({ script }) => worstCaseModel(script) };
