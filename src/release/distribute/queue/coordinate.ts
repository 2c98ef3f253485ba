import { setTimeout } from "node:timers/promises";
import type { HeaderRecord } from "../../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../../harness/journal/records.js";
import type { Batch } from "../batches.js";
import { demandPlanned } from "../demand-planned.js";
import { type Queue, unavailable } from "./open-queue.js";
import { addRun, type Budget, removeRun } from "./queued-run.js";
import { RESULTS, taskOf } from "./schema.js";
import { type Patience, watchWorkers } from "./watch-workers.js";

/** Batches queued and not yet in the journal. It bounds the database, and what a killed coordinator loses. */
const WINDOW = 512;
const READ_AT_ONCE = 16;
const POLL_MILLIS = 100;
const MAX_ATTEMPTS = 5;

export interface Coordination extends Budget, Patience {
  readonly header: HeaderRecord;
  /** Trajectories at the plan's start that the journal already has. */
  readonly done: number;
}

/** Queues a job for each batch, and yields the workers' trajectories in the plan's order, each once. */
export async function* coordinate(
  queue: Queue,
  batches: Iterator<Batch>,
  coordination: Coordination,
): AsyncGenerator<TrajectoryRecord> {
  const run = await addRun(queue, coordination.header, coordination);
  const watch = watchWorkers(queue, run, coordination);
  const waiting: Batch[] = [];
  let { done } = coordination;

  async function topUp(): Promise<void> {
    const added: Batch[] = [];
    while (waiting.length + added.length < WINDOW) {
      const { value: batch, done: isLast } = batches.next();
      if (isLast) break;
      if (waiting.length + added.length === 0 && done >= batch.planned.length) done -= batch.planned.length;
      else added.push(batch);
    }
    waiting.push(...added);
    const jobs = added.map(({ index }) => ({
      identifier: taskOf(run),
      payload: { batch: index },
      maxAttempts: MAX_ATTEMPTS,
      // Earlier batches first, since the journal waits for them. A priority is a small integer.
      priority: Math.min(index, 2 ** 15 - 1),
    }));
    if (jobs.length > 0) await queue.utils.addJobs(jobs).catch(unavailable);
  }

  try {
    for (await topUp(); waiting.length > 0; await topUp()) {
      await watch();
      const results = await takeResults(queue, run, waiting.slice(0, READ_AT_ONCE));
      if (results.length === 0) await setTimeout(POLL_MILLIS);
      for (const records of results) {
        const { planned } = waiting.shift() as Batch;
        yield* planned.map((one, at) => demandPlanned(JSON.parse(records[at] ?? "null"), one, "the queue")).slice(done);
        done = 0;
      }
    }
  } finally {
    // If the database has gone, a later run clears this one away.
    await removeRun(queue, run).catch(() => {});
  }
}

/** The results of as many of these batches as have ended with no gap before them. */
async function takeResults(queue: Queue, run: string, batches: readonly Batch[]): Promise<string[][]> {
  const wanted = batches.map(({ index }) => index);
  const among = `FROM ${RESULTS} WHERE run = $1 AND batch = ANY($2)`;
  const ended = await queue.query<{ batch: number }>(`SELECT batch ${among} ORDER BY batch`, [run, wanted]);
  const ready = wanted.filter((index, position) => ended[position]?.batch === index);
  if (ready.length === 0) return [];
  const sql = `WITH taken AS (DELETE ${among} RETURNING batch, records) SELECT records FROM taken ORDER BY batch`;
  return (await queue.query<{ records: string[] }>(sql, [run, ready])).map(({ records }) => records);
}
