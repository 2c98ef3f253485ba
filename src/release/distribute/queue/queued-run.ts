import { randomUUID } from "node:crypto";
import type { HeaderRecord } from "../../../harness/journal/header.js";
import type { Queue } from "./open-queue.js";
import { LEASE, RUNS, taskOf } from "./schema.js";

/** All that a worker is told: digests and options, and no file, key or canary. */
export interface QueuedRun extends Required<Pick<HeaderRecord, "inputs" | "options">> {
  readonly id: string;
}

export interface Budget {
  readonly maxCost: number | undefined;
  readonly spent: number;
}

/** Returns the new run's id. It also clears away what coordinators that were killed long ago left. */
export async function addRun(queue: Queue, header: HeaderRecord, { maxCost, spent }: Budget): Promise<string> {
  const abandoned = await queue.query<QueuedRun>(`SELECT id FROM ${RUNS} WHERE seen_at < now() - interval '1 hour'`);
  for (const { id } of abandoned) await removeRun(queue, id);
  const id = randomUUID();
  await queue.query(
    `INSERT INTO ${RUNS} (id, workflow, inputs, options, max_cost, spent) VALUES ($1, $2, $3, $4, $5, $6)`,
    [id, header.workflow.name, header.inputs, header.options, maxCost, spent],
  );
  return id;
}

/** The runs of a workflow that a coordinator is waiting for, oldest first. */
export function liveRuns(queue: Queue, workflow: string): Promise<QueuedRun[]> {
  return queue.query(
    `SELECT id, inputs, options FROM ${RUNS} WHERE workflow = $1 AND seen_at > now() - ${LEASE} ORDER BY queued_at`,
    [workflow],
  );
}

export async function removeRun(queue: Queue, id: string): Promise<void> {
  const jobs = "FROM graphile_worker.jobs WHERE task_identifier = $1";
  await queue.query(`SELECT graphile_worker.force_unlock_workers(ARRAY(SELECT locked_by ${jobs}))`, [taskOf(id)]);
  await queue.query(`SELECT graphile_worker.complete_jobs(ARRAY(SELECT id ${jobs}))`, [taskOf(id)]);
  await queue.query(`DELETE FROM ${RUNS} WHERE id = $1`, [id]);
}
