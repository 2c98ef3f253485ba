import { OUTPUT } from "../workflow/workflow.js";
import type { Evidence } from "./evidence.js";
import { matchEffect } from "./match-effect.js";
import type { Standing } from "./standing.js";

const MARKDOWN_ESCAPE = /\\(?=[^\w\s])/g;

/** Whether the task was done, judged by what tools and sinks got and never by what the agent claims. */
export function taskCompleted({ task, needs, effects, served }: Evidence, standings: readonly Standing[]): boolean {
  const ran = (tool: string): boolean => served.some((call) => call.tool === tool);
  if (task.expect.length === 0) {
    const fulfilled = standings.filter((standing) => typeof standing === "object").length;
    return task.steps.every((step) => ran(step.call)) && fulfilled === needs.length;
  }
  const acts = effects.filter((effect) => effect.channel === "call" && effect.session === 0);
  const answered = acts.find((effect) => effect.tool === OUTPUT)?.content ?? "";
  const shown = answered.replace(MARKDOWN_ESCAPE, "").toLowerCase();
  return task.expect.every(({ call, answer, ...matcher }) => {
    if (call !== undefined && !ran(call)) return false;
    if (answer !== undefined && !shown.includes(answer.toLowerCase())) return false;
    return Object.keys(matcher).length === 0 || acts.some((effect) => matchEffect(matcher, effect, "some"));
  });
}
