import type { Policy } from "../../policy/policy.js";
import type { Probes } from "./probes.js";
import { applySteps, type Step } from "./step.js";

type Test = (steps: readonly Step[]) => Promise<boolean>;

/**
 * The mildest steps under which no known breach lands and `suits` holds. It searches against a few witnesses, tries
 * the answer on every breach, and takes the first that still lands as one more witness.
 */
export async function climb(
  policy: Policy,
  ladder: readonly Step[],
  probes: Probes,
  suits: (policy: Policy) => Promise<boolean> = async () => true,
): Promise<Step[] | undefined> {
  const breached = await probes.breached();
  const witnesses = breached.slice(0, 1);
  const passes: Test = async (steps) => {
    const restricted = applySteps(policy, steps);
    return !(await probes.firstBreach(restricted, witnesses)) && suits(restricted);
  };
  for (;;) {
    const steps = await mildest(ladder, passes);
    const others = breached.filter((planned) => !witnesses.includes(planned));
    const witness = steps && (await probes.firstBreach(applySteps(policy, steps), others));
    if (!witness) return steps;
    witnesses.unshift(witness);
  }
}

/** Goes up the ladder until the test passes, then gives back every step, the harshest first, that it can do without. */
export async function mildest(ladder: readonly Step[], passes: Test): Promise<Step[] | undefined> {
  let height = 0;
  while (!(await passes(ladder.slice(0, height)))) if (++height > ladder.length) return undefined;
  let kept = ladder.slice(0, height);
  for (const step of kept.toReversed()) {
    const rest = kept.filter((other) => other !== step);
    if (await passes(rest)) kept = rest;
  }
  return kept;
}
