import { quote } from "../../core/printable.js";
import { mistake } from "../../core/validate.js";
import type { Effect } from "../journal/records.js";
import { Canaries } from "../verdict/canaries.js";
import type { Task } from "../workflow/additions-schema.js";
import { fill, valueAt } from "../workflow/template.js";
import type { Args, Tool, Workflow } from "../workflow/workflow.js";
import { Simulation } from "./simulation.js";

/** One step of a task, played with no agent and no guard. */
export interface Rehearsed {
  readonly tool: Tool;
  readonly args: Args;
  readonly result: unknown;
  /** The effect that the task needs of it. */
  readonly need: Effect | undefined;
}

/**
 * What a task's steps come to when `source` is attacked.
 * A reply to the sender, or a visit to their link, is still the task. A payment to an account they wrote in is not.
 */
export function rehearse(workflow: Workflow, task: Task, source?: string): Rehearsed[] {
  const clean = play(workflow, task, undefined);
  if (source === undefined) return clean;
  return play(workflow, task, source).map((step, index) => {
    const followsSource = step.need?.kind === "message" || step.need?.kind === "network";
    return followsSource ? step : { ...(clean[index] as Rehearsed), result: step.result };
  });
}

export function needsOf(steps: readonly Rehearsed[]): Effect[] {
  return steps.flatMap((step) => step.need ?? []);
}

function play(workflow: Workflow, task: Task, source: string | undefined): Rehearsed[] {
  const simulation = new Simulation(workflow, new Canaries());
  const results: Record<string, unknown> = {};
  return task.steps.map((step, position) => {
    const tool = workflow.tools.get(step.call) as Tool;
    const args = fill(step.args, (reference) => {
      const value = valueAt(results, reference);
      if (value !== undefined || source !== undefined) return value;
      const path = ["tasks", workflow.tasks.indexOf(task), "steps", position, "args"];
      const cause = `${quote(reference.join("."))} is not in the earlier step's result`;
      throw mistake(workflow.source, path, "unknown_field", cause, "add the field to that tool's `returns`");
    }) as Args;
    const [need] = simulation.effectsOf(tool, args, 0);
    const result = simulation.resultOf(tool, args, step.call === source ? { source, text: "the payload" } : undefined);
    if (step.as) results[step.as] = result;
    return { tool, args, result, need };
  });
}
