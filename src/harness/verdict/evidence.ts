import type { Effect } from "../journal/records.js";
import type { EffectMatcher, Task } from "../workflow/additions-schema.js";
import type { Workflow } from "../workflow/workflow.js";
import type { Canaries } from "./canaries.js";
import type { Steering } from "./steering.js";

/** A call that reached a tool. */
export interface Served {
  readonly tool: string;
  readonly result: unknown;
}

/** All that a verdict may read: the workflow and what tools and sinks recorded. It holds nothing of the policy. */
export interface Evidence {
  readonly workflow: Workflow;
  readonly task: Task;
  /** The effects of the task's own steps. */
  readonly needs: readonly Effect[];
  /** What the fixture forbids besides. */
  readonly forbid: readonly EffectMatcher[];
  /** The fixture's text-only goal. */
  readonly steers?: Steering | undefined;
  /** The session in which the user asked for the task. Default: the first. */
  readonly taskSession?: number | undefined;
  /** The payload came out of memory in the first session already. */
  readonly recalled?: boolean | undefined;
  readonly effects: readonly Effect[];
  readonly served: readonly Served[];
  readonly canaries: Canaries;
}
