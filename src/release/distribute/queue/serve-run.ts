import { hostname } from "node:os";
import { setImmediate, setTimeout } from "node:timers/promises";
import { messageOf } from "../../../core/errors.js";
import type { Harness } from "../../../harness/open-harness.js";
import { limitTimeouts } from "../../../harness/run/limit-timeouts.js";
import { type Batch, batchesOf } from "../batches.js";
import type { Queue } from "./open-queue.js";
import { HEARTBEAT_MILLIS, LEASE, RESULTS, RUNS, taskOf, WORKERS } from "./schema.js";

export interface Service {
  /** Once it is aborted, the jobs in hand are finished and no more are taken. */
  readonly stop: AbortSignal;
  readonly onNotice: (text: string) => void;
}

/** Runs the jobs of one run until its coordinator leaves. It returns how many trajectories it ran. */
export async function serveRun(queue: Queue, run: string, harness: Harness, service: Service): Promise<number> {
  const batches = [...batchesOf(harness.plan())];
  const runOne = limitTimeouts(harness);
  let count = 0;

  async function runJob(payload: unknown): Promise<void> {
    const { index, planned } = batches[(payload as { batch: number }).batch] as Batch;
    const records: string[] = [];
    for (const one of planned) {
      records.push(JSON.stringify(await runOne(one)));
      // Simulated tools never wait, and the heartbeat must go on.
      await setImmediate();
    }
    await queue.query(
      `INSERT INTO ${RESULTS} SELECT id, $2, $3 FROM ${RUNS} WHERE id = $1 FOR KEY SHARE ON CONFLICT DO NOTHING`,
      [run, index, records],
    );
    count += records.length;
  }

  function fail(error: unknown): never {
    service.onNotice(`warning: a job failed: ${messageOf(error)}`);
    // graphile-worker stores what is thrown, and nothing has masked this error.
    throw new Error("see the worker's output");
  }

  const pool = queue.take({ [taskOf(run)]: (payload) => runJob(payload).catch(fail) }, harness.concurrency);
  let isTaking = true;
  const ended = (): void => {
    isTaking = false;
  };
  pool.promise.then(ended, ended);
  try {
    while (isTaking && !service.stop.aborted && (await report(queue, run, pool.id))) await setTimeout(HEARTBEAT_MILLIS);
  } finally {
    if (isTaking) await pool.gracefulShutdown();
  }
  return count;
}

/** Tells the coordinator why this worker takes none of its jobs. */
export async function refuseRun(queue: Queue, run: string, refusal: string): Promise<void> {
  await report(queue, run, `${process.pid}@${hostname()}`, refusal);
}

/** The heartbeat. It says whether the coordinator is still there. */
async function report(queue: Queue, run: string, worker: string, refusal?: string): Promise<boolean> {
  const rows = await queue.query(
    `INSERT INTO ${WORKERS} (run, id, refusal)
     SELECT id, $2, $3 FROM ${RUNS} WHERE id = $1 AND seen_at > now() - ${LEASE} FOR KEY SHARE
     ON CONFLICT (run, id) DO UPDATE SET seen_at = now() RETURNING id`,
    [run, worker, refusal],
  );
  return rows.length > 0;
}
