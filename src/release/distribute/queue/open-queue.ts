import type * as Graphile from "graphile-worker";
import type { Pool } from "pg";
import { EsclusaError, messageOf } from "../../../core/errors.js";
import { missingPeer } from "../../../core/missing-peer.js";
import { printable } from "../../../core/printable.js";
import { CREATE_TABLES } from "./schema.js";

const CONNECT_MILLIS = 20_000;

export interface Queue {
  readonly utils: Graphile.WorkerUtils;
  /** It throws an `EsclusaError`, which never holds the URL. */
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
  take(tasks: Graphile.TaskList, concurrency: number): Graphile.WorkerPool;
  close(): Promise<void>;
}

/** Connects to a database, and adds graphile-worker's tables and ours if they are not there. */
export async function openQueue(url: string): Promise<Queue> {
  if (!/^postgres(ql)?:\/\//i.test(url.trim())) {
    const cause = "the queue's location is not a PostgreSQL URL (it is not shown: it may hold a password)";
    throw new EsclusaError(
      "bad_queue_location",
      cause,
      "give --queue, or ESCLUSA_QUEUE, postgres://USER:PASSWORD@HOST:PORT/DATABASE",
    );
  }
  const [graphile, pg] = await Promise.all([import("graphile-worker"), import("pg")]).catch(
    missingPeer("a queue", "graphile-worker pg"),
  );
  const pgPool: Pool = new pg.default.Pool({ connectionString: url.trim(), connectionTimeoutMillis: CONNECT_MILLIS });
  // A connection that breaks while idle is replaced; one in use fails its query.
  pgPool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const shared = { pgPool, logger: new graphile.Logger(() => () => {}) };
  try {
    await pgPool.query(CREATE_TABLES);
    const utils = await graphile.makeWorkerUtils(shared);
    return {
      utils,
      query: (text, values) => pgPool.query(text, values).then(({ rows }) => rows, unavailable),
      take: (tasks, concurrency) =>
        graphile.runTaskList({ ...shared, concurrency, noHandleSignals: true }, tasks, pgPool),
      async close(): Promise<void> {
        await utils.release();
        await pgPool.end();
      },
    };
  } catch (error) {
    await pgPool.end();
    return unavailable(error);
  }
}

export function unavailable(error: unknown): never {
  const fix = "check the database and its URL; `eval --resume` continues a run that this stopped";
  throw new EsclusaError("queue_unavailable", `cannot use the queue: ${printable(messageOf(error))}`, fix);
}
