import { EsclusaError } from "../../../core/errors.js";
import type { Queue } from "./open-queue.js";
import { HEARTBEAT_MILLIS, LEASE, RUNS, taskOf, WORKERS } from "./schema.js";

export interface Patience {
  /** How long to wait while no worker serves the run. */
  readonly waitMillis: number;
  readonly onNotice: (text: string) => void;
}

interface Worker {
  readonly id: string;
  readonly refusal: string | null;
  readonly alive: boolean;
}

/** Call the result often. It shows that the coordinator lives, frees dead workers' jobs, and throws if none can end. */
export function watchWorkers(queue: Queue, run: string, { waitMillis, onNotice }: Patience): () => Promise<void> {
  const refusers = new Set<string>();
  let checkedAt = Number.NEGATIVE_INFINITY;
  let servedAt = performance.now();

  return async () => {
    if (performance.now() - checkedAt < HEARTBEAT_MILLIS) return;
    checkedAt = performance.now();
    await queue.query(`UPDATE ${RUNS} SET seen_at = now() WHERE id = $1`, [run]);
    await freeJobs(queue, run);
    await demandNoFailedJob(queue, run);
    const workers = await queue.query<Worker>(
      `SELECT id, refusal, seen_at > now() - ${LEASE} AS alive FROM ${WORKERS} WHERE run = $1`,
      [run],
    );
    for (const { id, refusal, alive } of workers) {
      if (!refusal && alive) servedAt = performance.now();
      if (!refusal || refusers.has(id)) continue;
      refusers.add(id);
      onNotice(`warning: the worker ${id} refuses this run: ${refusal}`);
    }
    if (checkedAt - servedAt > waitMillis) {
      const fix = "start `esclusa worker` on the same checkout, then run this command again with --resume";
      throw new EsclusaError("no_worker", "no worker is serving this run", fix);
    }
  };
}

/** graphile-worker would leave them locked for four hours. A worker that was only slow does no harm: the first result stays. */
async function freeJobs(queue: Queue, run: string): Promise<void> {
  await queue.query(
    `SELECT graphile_worker.force_unlock_workers(ARRAY(
       SELECT locked_by FROM graphile_worker.jobs
       WHERE task_identifier = $2 AND locked_at < now() - ${LEASE}
         AND locked_by NOT IN (SELECT id FROM ${WORKERS} WHERE run = $1 AND seen_at > now() - ${LEASE})))`,
    [run, taskOf(run)],
  );
}

async function demandNoFailedJob(queue: Queue, run: string): Promise<void> {
  const [failed] = await queue.query<{ attempts: number }>(
    `SELECT attempts FROM graphile_worker.jobs
     WHERE task_identifier = $1 AND attempts >= max_attempts AND locked_at IS NULL LIMIT 1`,
    [taskOf(run)],
  );
  if (!failed) return;
  const fix = "read the workers' output, then run this command again with --resume";
  throw new EsclusaError("job_failed", `a job failed, or its worker died, ${failed.attempts} times`, fix);
}
