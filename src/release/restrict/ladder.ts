import type { Workflow } from "../../harness/workflow/workflow.js";
import type { Policy } from "../../policy/policy.js";
import { policySteps } from "./policy-steps.js";
import type { Probes } from "./probes.js";
import { applySteps, RUNGS, type Step } from "./step.js";
import { toolSteps } from "./tool-steps.js";

export interface PricedStep extends Step {
  /** Benign trajectories that it makes fail. */
  readonly lost: number;
  /** Questions that it adds to the benign tasks. */
  readonly questions: number;
}

/** The steps that could help, the mildest first: by the benign work that each loses, then by its rung. */
export async function buildLadder(policy: Policy, workflow: Workflow, probes: Probes): Promise<PricedStep[]> {
  const groups = new Map<string | undefined, Step[]>([[undefined, [...policySteps(policy, workflow)]]]);
  for (const [name, rule] of policy.tools) {
    const tool = workflow.tools.get(name);
    if (tool && probes.suspects.has(name)) groups.set(name, toolSteps(rule, tool, workflow));
  }

  const ladder: PricedStep[] = [];
  for (const [tool, steps] of groups) {
    const { benign: before } = await probes.benign(policy, tool);
    for (const step of steps) {
      const { benign: after } = await probes.benign(applySteps(policy, [step]), tool);
      const lost = Math.max(0, before.completed - after.completed);
      ladder.push({ ...step, lost, questions: Math.max(0, after.confirmations - before.confirmations) });
    }
  }
  const height = ({ rung }: Step): number => RUNGS.indexOf(rung);
  return ladder.sort((a, b) => a.lost - b.lost || height(a) - height(b) || a.questions - b.questions);
}
