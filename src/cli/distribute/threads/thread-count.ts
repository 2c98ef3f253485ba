import { availableParallelism } from "node:os";
import type { Harness } from "../../../harness/open-harness.js";
import type { Setup } from "../../../harness/run/setup.js";

/** A thread loads and warms up everything again, which fewer trajectories do not repay. */
const TRAJECTORIES_PER_THREAD = 2000;
/** One thread keeps the journal, and cannot keep up with more. */
const MAX_THREADS = 4;
/** The records of one attack's wordings and repeats travel together, and must not crowd the memory. */
const MAX_BATCH = 100;

export interface Load {
  /** The items of the plan that are left to play. */
  readonly left: number;
  /** The trajectories that one item stands for. Default: 1. */
  readonly weight?: number;
  /** The most threads that the user allows. */
  readonly concurrency?: number | undefined;
}

/** How many threads should play a plan, the main one included. */
export function threadCount(
  { header, setup }: Harness,
  { left, weight = 1, concurrency = MAX_THREADS }: Load,
  cores: number = availableParallelism(),
): number {
  const batch = weight * header.repeat * (header.corpus.crossed ? header.corpus.wordings : 1);
  if (!isSelfContained(setup) || batch > MAX_BATCH) return 1;
  const worthwhile = Math.floor((left * weight) / TRAJECTORIES_PER_THREAD);
  return Math.max(1, Math.min(concurrency, cores, MAX_THREADS, worthwhile));
}

/** The user's code, a server, a browser or a paid model may not bear a second copy, and time-outs are counted together. */
function isSelfContained({ agent, backends, models, renderer, workflow }: Setup): boolean {
  return (
    agent.kind === "described" &&
    backends.size === 0 &&
    !models.varies &&
    !renderer &&
    !workflow.invariants.some(({ holds }) => holds) &&
    ![...workflow.tools.values()].some(({ fails }) => fails)
  );
}
