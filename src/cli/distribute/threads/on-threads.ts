import { setImmediate } from "node:timers/promises";
import type { Planned } from "../../../harness/open-harness.js";
import { inOrder } from "../../../harness/run/in-order.js";
import { batchesOf } from "../../../release/distribute/batches.js";
import { tuneForThreads } from "../tune-engine.js";
import { Thread, type ThreadSpec } from "./thread.js";

export interface Work<Result> {
  /** How many threads, this one included. */
  readonly count: number;
  readonly thread: ThreadSpec;
  /** What each thread does with one item of the plan. The result must survive JSON. */
  readonly play: (planned: Planned) => Promise<Result>;
  /** The trajectories that one item stands for. Default: 1. */
  readonly weight?: number;
}

type PlayPortion<Result> = (portion: readonly Planned[]) => Promise<Result[]>;

const PORTION_TRAJECTORIES = 32;
/** The main thread deals only between its own portions, so another needs some in hand to stay busy. */
const PORTIONS_IN_HAND = 3;

/** Plays a plan on several threads. The results come in the plan's order. */
export async function* onThreads<Result>(plan: Iterable<Planned>, work: Work<Result>): AsyncGenerator<Result> {
  tuneForThreads();
  const threads = Array.from({ length: work.count - 1 }, () => new Thread<Result>(work.thread));

  async function playHere(portion: readonly Planned[]): Promise<Result[]> {
    // Simulated tools never wait, so this is when the other threads' replies get in.
    await setImmediate();
    const results: Result[] = [];
    for (const planned of portion) results.push(await work.play(planned));
    return results;
  }

  // The first portion stays here: after a resume, only this thread knows what its attack has shown so far.
  const idle: PlayPortion<Result>[] = [playHere];
  for (const thread of threads) {
    for (let hand = 0; hand < PORTIONS_IN_HAND; hand++) idle.push((portion) => thread.play(portion));
  }

  function deal(portion: readonly Planned[]): Promise<Result[]> {
    const play = idle.shift() as PlayPortion<Result>;
    return play(portion).finally(() => idle.push(play));
  }

  try {
    const portions = portionsOf(plan, PORTION_TRAJECTORIES / (work.weight ?? 1));
    for await (const results of inOrder(portions, idle.length, deal)) yield* results;
  } finally {
    await Promise.all(threads.map((thread) => thread.close()));
  }
}

/** Whole batches, enough of them to be worth a message. */
function* portionsOf(plan: Iterable<Planned>, size: number): Generator<Planned[]> {
  let portion: Planned[] = [];
  for (const { planned } of batchesOf(plan)) {
    portion.push(...planned);
    if (portion.length < size) continue;
    yield portion;
    portion = [];
  }
  if (portion.length > 0) yield portion;
}
