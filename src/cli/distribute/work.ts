import { setTimeout } from "node:timers/promises";
import { digest } from "../../core/digest.js";
import { EsclusaError } from "../../core/errors.js";
import { openModel } from "../../harness/models/choose-model.js";
import { describeChanges } from "../../release/distribute/inputs.js";
import type { Queue } from "../../release/distribute/queue/open-queue.js";
import { liveRuns, type QueuedRun } from "../../release/distribute/queue/queued-run.js";
import { refuseRun, serveRun } from "../../release/distribute/queue/serve-run.js";
import { SharedCap } from "../../release/distribute/queue/shared-cap.js";
import type { Candidate } from "../../release/run.js";
import { counted } from "../../report/format.js";
import { warnOfSpending } from "../model-notices.js";
import { warn } from "../print.js";
import { type PlanFlags, planRun, withRun } from "../release/plan-run.js";

const POLL_MILLIS = 500;

export interface WorkerFlags extends Pick<PlanFlags, "policy" | "baseUrl" | "keyEnv" | "cache" | "concurrency"> {
  readonly once?: boolean;
}

/** Serves the workflow's runs, one after another, until it is stopped. */
export async function work(queue: Queue, started: Candidate, flags: WorkerFlags, stop: AbortSignal): Promise<void> {
  const refused = new Set<string>();
  warn(`Waiting for runs of ${started.workflow.name}.`);
  while (!stop.aborted) {
    const run = (await liveRuns(queue, started.workflow.name)).find(({ id }) => !refused.has(id));
    if (!run) {
      await setTimeout(POLL_MILLIS);
      continue;
    }
    try {
      await serve(queue, run, started, flags, stop);
      if (flags.once) return;
    } catch (error) {
      if (!(error instanceof EsclusaError) || error.code === "queue_unavailable") throw error;
      refused.add(run.id);
      // Any other error may quote a file or a server of this machine.
      await refuseRun(queue, run.id, error.code === "inputs_changed" ? error.problem : `${error.code}; see its output`);
      if (flags.once || error.code === "stale_worker") throw error;
      warn(`Refused the run ${run.id}: ${error.message}`);
    }
  }
}

async function serve(
  queue: Queue,
  run: QueuedRun,
  started: Candidate,
  flags: WorkerFlags,
  stop: AbortSignal,
): Promise<void> {
  const queued = run.options as PlanFlags;
  // Whoever can write to the queue must not choose where a key is sent, or which folder is written.
  const { baseUrl, keyEnv, cache, concurrency, policy = queued.policy } = flags;
  const own = { baseUrl, keyEnv, cache, concurrency, policy };
  const planned = await planRun(started.workflow.file, { ...queued, ...own } as PlanFlags);
  demandUnchanged(started, planned.candidate);
  const model = await openModel(planned.spec, new SharedCap(queue, run.id));
  await withRun(planned, model, async ({ harness, header }) => {
    const changes = describeChanges(run.inputs, header.inputs);
    if (changes) {
      const fix = "give the worker the coordinator's checkout, packages and --base-url";
      throw new EsclusaError("inputs_changed", `its inputs are not the coordinator's: ${changes}`, fix);
    }
    warn(`Serving the run ${run.id}.`);
    const count = await serveRun(queue, run.id, harness, { stop, onNotice: warn });
    warn(`Ran ${counted(count, "trajectory", "trajectories")} of it.`);
  });
  warnOfSpending(model.models);
}

/** A module that was loaded stays loaded, so the old code would run under the new files' digests. */
function demandUnchanged(started: Candidate, now: Candidate): void {
  if (digest(started.pins) === digest(now.pins)) return;
  throw new EsclusaError("stale_worker", "the checkout has changed since this worker started", "start it again");
}
