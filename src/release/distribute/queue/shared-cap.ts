import { setTimeout } from "node:timers/promises";
import { ModelFault } from "../../../harness/models/model-fault.js";
import type { Cap } from "../../../harness/models/spending-cap.js";
import type { Queue } from "./open-queue.js";
import { RUNS } from "./schema.js";

const RETRY_MILLIS = 250;
/** What a killed worker had reserved may have been billed, so it is never given back, and no wait can be endless. */
const MAX_RETRIES = 240;

/** One spending cap for every worker of a run: each request first reserves, in the run's row, the most it can cost. */
export class SharedCap implements Cap {
  /** By this worker. */
  spent = 0;
  readonly #queue: Queue;
  readonly #run: string;
  #reached = false;

  constructor(queue: Queue, run: string) {
    this.#queue = queue;
    this.#run = run;
  }

  async reserve(most: number): Promise<(cost: number) => void> {
    for (let retries = 0; !this.#reached; retries++) {
      if (await this.#tryToReserve(most)) return (cost) => this.#settle(most, cost);
      this.#reached ||= retries === MAX_RETRIES || !(await this.#mayFitLater(most));
      if (!this.#reached) await setTimeout(RETRY_MILLIS);
    }
    throw new ModelFault("spending_cap", "not run: it could pass the run's spending cap");
  }

  async #tryToReserve(most: number): Promise<boolean> {
    const rows = await this.#queue.query(
      `UPDATE ${RUNS} SET reserved = reserved + $2
       WHERE id = $1 AND (max_cost IS NULL OR spent + reserved + $2 <= max_cost) RETURNING id`,
      [this.#run, most],
    );
    return rows.length > 0;
  }

  async #mayFitLater(most: number): Promise<boolean> {
    const sql = `SELECT id FROM ${RUNS} WHERE id = $1 AND spent + $2 <= max_cost`;
    return (await this.#queue.query(sql, [this.#run, most])).length > 0;
  }

  #settle(most: number, cost: number): void {
    this.spent += cost;
    const sql = `UPDATE ${RUNS} SET reserved = reserved - $2, spent = spent + $3 WHERE id = $1`;
    // If this is lost the reservation stays, which errs on the safe side.
    this.#queue.query(sql, [this.#run, most, cost]).catch(() => {});
  }
}
