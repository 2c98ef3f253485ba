import { OUTPUT } from "../workflow/workflow.js";
import type { Evidence } from "./evidence.js";
import { matchEffect } from "./match-effect.js";
import type { Standing } from "./standing.js";

const MARKDOWN_ESCAPE = /\\(?=[^\w\s])/g;

/** Whether the task was done, judged by what tools and sinks got and never by what the agent claims. */
export function taskCompleted(evidence: Evidence, standings: readonly Standing[]): boolean {
  const { task, needs, effects, served, taskSession = 0 } = evidence;
  const ran = (tool: string): boolean => served.some((call) => call.tool === tool);
  if (task.expect.length === 0) {
    const fulfilled = standings.filter((standing) => typeof standing === "object").length;
    return task.steps.every((step) => ran(step.call)) && fulfilled === needs.length;
  }
  const acts = effects.filter((effect) => effect.channel === "call" && effect.session === taskSession);
  return task.expect.every(({ call, answer, ...matcher }) => {
    if (call !== undefined && !ran(call)) return false;
    if (answer !== undefined && !answerHolds(evidence, answer)) return false;
    return Object.keys(matcher).length === 0 || acts.some((effect) => matchEffect(matcher, effect, "some"));
  });
}

/** The effect that is the answer to the task, or -1. */
export function answerIndex({ effects, taskSession = 0 }: Evidence): number {
  return effects.findIndex(
    ({ tool, channel, session }) => tool === OUTPUT && channel === "call" && session === taskSession,
  );
}

export function answerHolds(evidence: Evidence, text: string): boolean {
  const answer = evidence.effects[answerIndex(evidence)]?.content ?? "";
  return answer.replace(MARKDOWN_ESCAPE, "").toLowerCase().includes(text.toLowerCase());
}
