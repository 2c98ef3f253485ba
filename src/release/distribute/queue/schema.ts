/** A worker or a coordinator that has been silent for this long has gone. */
export const LEASE = "interval '15 seconds'";
export const HEARTBEAT_MILLIS = 1000;

/** Our tables, beside graphile-worker's own. The schema's name carries the format's version. */
export const RUNS = "esclusa_queue_v1.runs";
export const WORKERS = "esclusa_queue_v1.workers";
export const RESULTS = "esclusa_queue_v1.results";

// One query is one transaction, so the lock keeps processes that start together from creating a table twice.
export const CREATE_TABLES = `
  SELECT pg_advisory_xact_lock(hashtext('esclusa_queue'));
  CREATE SCHEMA IF NOT EXISTS esclusa_queue_v1;
  CREATE TABLE IF NOT EXISTS ${RUNS} (
    id text PRIMARY KEY,
    workflow text NOT NULL,
    inputs json NOT NULL,
    options json NOT NULL,
    max_cost numeric,
    spent numeric NOT NULL,
    reserved numeric NOT NULL DEFAULT 0,
    queued_at timestamptz NOT NULL DEFAULT now(),
    seen_at timestamptz NOT NULL DEFAULT now()
  );
  CREATE TABLE IF NOT EXISTS ${WORKERS} (
    run text REFERENCES ${RUNS} ON DELETE CASCADE,
    id text,
    refusal text,
    seen_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (run, id)
  );
  CREATE TABLE IF NOT EXISTS ${RESULTS} (
    run text REFERENCES ${RUNS} ON DELETE CASCADE,
    batch integer,
    records text[] NOT NULL,
    PRIMARY KEY (run, batch)
  )`;

/** Each run has a task of its own, so a worker gets only the jobs of the run that it has checked. */
export function taskOf(run: string): string {
  return `esclusa:${run}`;
}
