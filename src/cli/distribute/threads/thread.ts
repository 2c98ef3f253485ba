import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { EsclusaError } from "../../../core/errors.js";
import type { Inputs } from "../../../harness/journal/header.js";
import type { Planned } from "../../../harness/open-harness.js";
import { trajectoryId } from "../../../harness/plan/fixture.js";
import { describeChanges } from "../../../release/distribute/inputs.js";
import { holdYoungSpace } from "../tune-engine.js";

export interface ThreadSpec {
  /** A module that makes the same plan from `data`, and then calls `serveThread`. */
  readonly program: URL;
  readonly data: unknown;
  /** The main thread's. */
  readonly inputs: Inputs;
}

/** Without a limit, garbage piles up in proportion to the machine's memory. */
const LIMITS = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 };

/** Another copy of a run's harness, on a core of its own. */
export class Thread<Result> {
  readonly #worker: Worker;
  /** First its inputs, then one reply for each request, in order. */
  readonly #replies: AsyncIterator<unknown[]>;
  readonly #ready: Promise<void>;

  constructor({ program, data, inputs }: ThreadSpec) {
    this.#worker = new Worker(program, { workerData: data, resourceLimits: LIMITS });
    this.#worker.once("online", holdYoungSpace);
    this.#replies = on(this.#worker, "message", { close: ["exit"] });
    this.#ready = this.#reply<Inputs>().then((theirs) => demandSame(inputs, theirs));
    // `play` reports it.
    this.#ready.catch(() => {});
  }

  /** Each request must come later in the plan than the one before. */
  async play(planned: readonly Planned[]): Promise<Result[]> {
    await this.#ready;
    this.#worker.postMessage(planned.map(({ fixture, repeat }) => trajectoryId(fixture, repeat)));
    return this.#reply();
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  async #reply<Reply>(): Promise<Reply> {
    const { done, value } = await this.#replies.next();
    if (done) throw new Error("a thread of the run has ended early");
    return JSON.parse(value[0] as string);
  }
}

function demandSame(ours: Inputs, theirs: Inputs): void {
  const changes = describeChanges(ours, theirs);
  if (changes) throw new EsclusaError("inputs_changed", `during the run, ${changes}`, "start it again");
}
