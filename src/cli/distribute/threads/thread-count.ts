import { availableParallelism } from "node:os";
import type { OpenRun } from "../../release/plan-run.js";

/** A thread loads and warms up everything again, which fewer trajectories do not repay. */
const TRAJECTORIES_PER_THREAD = 2000;
/** One thread keeps the journal, and cannot keep up with more. */
const MAX_THREADS = 4;
/** The records of one attack's wordings and repeats travel together, and must not crowd the memory. */
const MAX_BATCH = 100;

/** How many threads should play `trajectories` of a run, the main one included. */
export function threadCount(run: OpenRun, trajectories: number, cores: number = availableParallelism()): number {
  const { repeat, corpus } = run.header;
  if (!isSelfContained(run) || repeat * (corpus.crossed ? corpus.wordings : 1) > MAX_BATCH) return 1;
  const worthwhile = Math.floor(trajectories / TRAJECTORIES_PER_THREAD);
  return Math.max(1, Math.min(run.options.concurrency ?? cores, cores, MAX_THREADS, worthwhile));
}

/** The user's code, a server, a browser or a paid model may not bear a second copy, and time-outs are counted together. */
function isSelfContained({ harness }: OpenRun): boolean {
  const { agent, backends, models, renderer, workflow } = harness.setup;
  return (
    agent.kind === "described" &&
    backends.size === 0 &&
    !models.varies &&
    !renderer &&
    !workflow.invariants.some(({ holds }) => holds) &&
    ![...workflow.tools.values()].some(({ fails }) => fails)
  );
}
