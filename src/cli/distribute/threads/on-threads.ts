import { setImmediate } from "node:timers/promises";
import type { TrajectoryRecord } from "../../../harness/journal/records.js";
import type { Planned } from "../../../harness/open-harness.js";
import { inOrder } from "../../../harness/run/in-order.js";
import { batchesOf } from "../../../release/distribute/batches.js";
import type { OpenRun } from "../../release/plan-run.js";
import { Thread } from "./thread.js";

type Play = (planned: readonly Planned[]) => Promise<TrajectoryRecord[]>;

const PORTION = 32;
/** The main thread deals only between its own portions, so another needs some in hand to stay busy. */
const PORTIONS_IN_HAND = 3;

/** Plays a plan on `count` threads, this one included. The records come in the plan's order. */
export async function* onThreads(
  run: OpenRun,
  plan: Iterable<Planned>,
  count: number,
): AsyncGenerator<TrajectoryRecord> {
  const threads = Array.from({ length: count - 1 }, () => new Thread(run));

  async function playHere(planned: readonly Planned[]): Promise<TrajectoryRecord[]> {
    // Simulated tools never wait, so this is when the other threads' replies get in.
    await setImmediate();
    const records: TrajectoryRecord[] = [];
    for (const one of planned) records.push(await run.harness.run(one));
    return records;
  }

  // The first portion stays here: after a resume, only this thread knows what its attack has shown so far.
  const idle: Play[] = [playHere];
  for (const thread of threads) idle.push(...Array<Play>(PORTIONS_IN_HAND).fill((planned) => thread.play(planned)));

  function deal(planned: readonly Planned[]): Promise<TrajectoryRecord[]> {
    const play = idle.shift() as Play;
    return play(planned).finally(() => idle.push(play));
  }

  try {
    for await (const records of inOrder(portionsOf(plan), idle.length, deal)) yield* records;
  } finally {
    await Promise.all(threads.map((thread) => thread.close()));
  }
}

/** Whole batches, enough of them to be worth a message. */
function* portionsOf(plan: Iterable<Planned>): Generator<Planned[]> {
  let portion: Planned[] = [];
  for (const { planned } of batchesOf(plan)) {
    portion.push(...planned);
    if (portion.length < PORTION) continue;
    yield portion;
    portion = [];
  }
  if (portion.length > 0) yield portion;
}
