import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { EsclusaError } from "../../../core/errors.js";
import type { Inputs } from "../../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../../harness/journal/records.js";
import type { Planned } from "../../../harness/open-harness.js";
import { trajectoryId } from "../../../harness/plan/fixture.js";
import { describeChanges } from "../../../release/distribute/inputs.js";
import type { OpenRun, PlanFlags } from "../../release/plan-run.js";

/** What a thread needs to make the same plan. */
export interface ThreadData {
  readonly file: string;
  readonly flags: PlanFlags;
}

/** Without a limit, garbage piles up in proportion to the machine's memory. */
const LIMITS = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024 };

/** Another copy of a run's harness, on a core of its own. */
export class Thread {
  readonly #worker: Worker;
  /** First its inputs, then one reply for each request, in order. */
  readonly #replies: AsyncIterator<unknown[]>;
  readonly #ready: Promise<void>;

  constructor({ candidate, flags, header }: OpenRun) {
    const workerData: ThreadData = { file: candidate.workflow.file, flags };
    this.#worker = new Worker(new URL("./thread-main.js", import.meta.url), { workerData, resourceLimits: LIMITS });
    this.#replies = on(this.#worker, "message", { close: ["exit"] });
    this.#ready = this.#reply<Inputs>().then((inputs) => demandSame(header.inputs, inputs));
    // `play` reports it.
    this.#ready.catch(() => {});
  }

  /** Each request must come later in the plan than the one before. */
  async play(planned: readonly Planned[]): Promise<TrajectoryRecord[]> {
    await this.#ready;
    this.#worker.postMessage(planned.map(({ fixture, repeat }) => trajectoryId(fixture, repeat)));
    return JSON.parse(await this.#reply<string>());
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  async #reply<Reply>(): Promise<Reply> {
    const { done, value } = await this.#replies.next();
    if (done) throw new Error("a thread of the run has failed");
    return value[0] as Reply;
  }
}

function demandSame(ours: Inputs, theirs: Inputs): void {
  const changes = describeChanges(ours, theirs);
  if (changes) throw new EsclusaError("inputs_changed", `as the run was starting, ${changes}`, "start it again");
}
