import type { HeaderRecord, Shard } from "../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import { openModel } from "../../harness/models/choose-model.js";
import { SpendingCap } from "../../harness/models/spending-cap.js";
import type { HarnessOptions, Planned } from "../../harness/open-harness.js";
import { inOrder } from "../../harness/run/in-order.js";
import { limitTimeouts } from "../../harness/run/limit-timeouts.js";
import { recordRun } from "../../harness/run/record-run.js";
import { coordinate } from "../../release/distribute/queue/coordinate.js";
import { openQueue, type Queue } from "../../release/distribute/queue/open-queue.js";
import { canResume, type Earlier, NOTHING_EARLIER, resume } from "../../release/distribute/resume.js";
import { batchesFor, plannedFor, sizeOf } from "../../release/distribute/shard.js";
import { latestFolder } from "../../release/output-folder.js";
import { figure } from "../../report/format.js";
import { announcing } from "../model-notices.js";
import { warn } from "../print.js";
import { type Evidence, gatherEvidence } from "../release/evidence.js";
import { type OpenRun, type PlannedRun, withRun } from "../release/plan-run.js";
import { namedModel } from "./named-model.js";
import { queueUrl, type SplitFlags } from "./split-options.js";
import { onThreads } from "./threads/on-threads.js";
import { threadCount } from "./threads/thread-count.js";
import { evalThread } from "./threads/thread-specs.js";
import { tuneForRun } from "./tune-engine.js";

const DEFAULT_WAIT_MILLIS = 600_000;

export interface Produced extends Pick<Earlier, "record"> {
  readonly evidence: Evidence;
  readonly options: HarnessOptions;
}

/** Brings a run's journal to its end: the whole plan or a shard, from its start or resumed, here or on workers. */
export async function produceRun(planned: PlannedRun, out: string | undefined, flags: SplitFlags): Promise<Produced> {
  const start = performance.now();
  const { shard } = flags;
  // Shards cannot see each other, so each gets an equal part of the cap.
  const spec = { ...planned.spec, maxCost: planned.spec.maxCost && planned.spec.maxCost / (shard?.count ?? 1) };
  const cap = new SpendingCap(spec.maxCost);
  const queue = flags.queue === undefined ? undefined : await openQueue(queueUrl(flags.queue));
  const model = queue ? await namedModel(spec) : await openModel(spec, cap);

  return withRun(planned, model, async (run) => {
    const header = headerFor(run, shard);
    const folder = flags.resume ? (out ?? latestFolder()) : undefined;
    const resumed = folder !== undefined && (await canResume(folder, header)) ? folder : undefined;
    const plan = plannedFor(run.harness, shard);
    let earlier: Earlier = NOTHING_EARLIER;
    const evidence = await gatherEvidence(resumed ?? out, async (onRecord, onKept) => {
      if (resumed === undefined) {
        if (flags.resume) warn("There is no run to resume, so this one starts from the beginning.");
        announcing(spec, onRecord)(header);
      } else {
        earlier = await resume(resumed, plan, onKept);
        warn(`Resuming ${resumed}, which has ${figure(earlier.trajectories)} of its trajectories.`);
      }
      if (earlier.ended) return;
      cap.spent = earlier.cost;
      const left = (header.shard ?? header).total - earlier.trajectories;
      const trajectories = queue ? fromWorkers(queue, run, earlier, flags) : fromHere(run, plan, left, earlier);
      await recordRun(trajectories, onRecord, start);
    });
    return { evidence, options: run.options, record: earlier.record };
  }).finally(() => queue?.close());
}

function headerFor({ header, harness }: OpenRun, shard: Shard | undefined): HeaderRecord {
  return shard ? { ...header, shard: { ...shard, total: sizeOf(batchesFor(harness, shard)) } } : header;
}

function fromHere(
  run: OpenRun,
  plan: Iterable<Planned>,
  left: number,
  earlier: Earlier,
): AsyncIterable<TrajectoryRecord> {
  tuneForRun();
  const count = threadCount(run.harness, { left, concurrency: run.options.concurrency });
  if (count > 1) return onThreads(plan, { count, thread: evalThread(run), play: run.harness.run });
  return inOrder(plan, run.harness.concurrency, limitTimeouts(run.harness, earlier.timeouts));
}

function fromWorkers(queue: Queue, run: OpenRun, earlier: Earlier, flags: SplitFlags): AsyncIterable<TrajectoryRecord> {
  warn("Queued for `esclusa worker`.");
  return coordinate(queue, batchesFor(run.harness, undefined), {
    header: run.header,
    done: earlier.trajectories,
    maxCost: run.spec.maxCost,
    spent: earlier.cost,
    waitMillis: flags.wait ?? DEFAULT_WAIT_MILLIS,
    onNotice: warn,
  });
}
