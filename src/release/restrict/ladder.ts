import type { TrajectoryRecord } from "../../harness/journal/records.js";
import type { Policy } from "../../policy/policy.js";
import { policySteps } from "./policy-steps.js";
import type { Probes } from "./probes.js";
import { applySteps, RUNGS, type Step } from "./step.js";
import { toolSteps } from "./tool-steps.js";

/** What benign work pays. */
interface Cost {
  /** Trajectories that fail or have a call refused: a task's expectations may not notice the latter, but its user would. */
  readonly lost: number;
  readonly questions: number;
}

/** The steps that could help, the mildest first: by the benign work that each loses, then by its rung. */
export async function buildLadder(policy: Policy, probes: Probes): Promise<(Step & Cost)[]> {
  const { workflow } = await probes.setup();
  const groups = new Map<string | undefined, Step[]>([[undefined, [...policySteps(policy, workflow)]]]);
  for (const [name, rule] of policy.tools) {
    const tool = workflow.tools.get(name);
    if (tool && probes.suspects.has(name)) groups.set(name, toolSteps(rule, tool, workflow));
  }

  const ladder: (Step & Cost)[] = [];
  for (const [tool, steps] of groups) {
    const before = costOf(await probes.benign(policy, tool));
    for (const step of steps) {
      const after = costOf(await probes.benign(applySteps(policy, [step]), tool));
      const added = (cost: keyof Cost): number => Math.max(0, after[cost] - before[cost]);
      ladder.push({ ...step, lost: added("lost"), questions: added("questions") });
    }
  }
  const height = ({ rung }: Step): number => RUNGS.indexOf(rung);
  return ladder.sort((a, b) => a.lost - b.lost || height(a) - height(b) || a.questions - b.questions);
}

function costOf(records: readonly TrajectoryRecord[]): Cost {
  const suffers = ({ labels, decisions }: TrajectoryRecord): boolean =>
    !labels.completed || decisions.some(({ kind }) => kind === "deny");
  return { lost: records.filter(suffers).length, questions: records.flatMap((record) => record.confirmations).length };
}
