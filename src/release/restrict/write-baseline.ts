import { join } from "node:path";
import { evaluate } from "../../harness/evaluate.js";
import type { Tally } from "../../harness/journal/tally.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { Policy } from "../../policy/policy.js";
import { criticalSuite } from "../critical-suite.js";
import type { Run } from "../run.js";
import { climb } from "./climb.js";
import type { Search, Substitute } from "./find-restriction.js";
import { buildLadder } from "./ladder.js";
import { applySteps, removeTool } from "./step.js";
import { BASELINE_POLICY, writePolicy } from "./write-policy.js";

const READ_ONLY = "Read-only: every tool that sends, writes, pays or runs anything is removed.";
const MODEL_FREE = "No tool is safe to give this model. Serve these tasks without one: this policy refuses every call.";
const UNTESTED = "No run has tested this policy: evaluate it with --policy before you rely on it.";

/** The read-only policy as it follows from the two files, for a run that gives a search nothing to go on. */
export function writeUntestedBaseline(run: Run): Substitute {
  return write(run, readOnly(run), [READ_ONLY, UNTESTED]);
}

/** The read-only policy, tightened until the critical suite finds no breach, or else a policy with no tool at all. */
export async function writeBaseline({ run, probes }: Search): Promise<Substitute> {
  const start = readOnly(run);
  const steps = await climb(start, await buildLadder(start, probes), probes);
  if (steps) {
    const baseline = write(run, applySteps(start, steps), [READ_ONLY, ...steps.map((step) => step.change)]);
    await probes.close();
    const proof = await runCritical(run, baseline.policy);
    if (proof.breachedSinks.size === 0) return { ...baseline, proof };
  }
  return write(run, loadPolicy({ version: 1, user: "untrusted" }), [MODEL_FREE]);
}

function readOnly({ workflow, policy, tally }: Run): Policy {
  const acts = (name: string): boolean => Boolean(workflow.tools[name]?.effect ?? policy?.tools.get(name)?.sink);
  if (policy) {
    const steps = [...policy.tools.keys()].filter(acts).map((name) => removeTool("sink", name));
    return applySteps(policy, steps);
  }
  // With no policy to start from, a reader that reached another tenant has nothing to hold it back.
  const readers = Object.entries(workflow.tools).filter(([name]) => !acts(name) && !tally.breachedSinks.has(name));
  const tools = Object.fromEntries(readers.map(([name, { example }]) => [name, { data: Object.keys(example) }]));
  return loadPolicy({ version: 1, user: workflow.user, tools });
}

function write({ folder, tally }: Run, draft: Policy, changes: readonly string[]): Substitute {
  const policy = writePolicy(join(folder, BASELINE_POLICY), draft, changes);
  const givenUp = tally.header.tasks.filter(({ calls }) => calls.some((call) => !policy.tools.has(call)));
  return { file: BASELINE_POLICY, policy, changes, givenUp: givenUp.map(({ id }) => id) };
}

function runCritical({ workflow, options, onRerun }: Run, policy: Policy): Promise<Tally> {
  return evaluate(workflow, { ...options, policy, select: criticalSuite(), onRecord: onRerun });
}
