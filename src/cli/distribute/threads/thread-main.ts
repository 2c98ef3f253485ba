import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { TrajectoryRecord } from "../../../harness/journal/records.js";
import { openModel } from "../../../harness/models/choose-model.js";
import type { Planned } from "../../../harness/open-harness.js";
import { trajectoryId } from "../../../harness/plan/fixture.js";
import { planRun, withRun } from "../../release/plan-run.js";
import type { ThreadData } from "./thread.js";

// The program of a `Thread`. A fixture cannot be sent, so it makes the plan anew and is told ids.

const port = parentPort as MessagePort;
const { file, flags } = workerData as ThreadData;
const planned = await planRun(file, flags);

await withRun(planned, await openModel(planned.spec), async ({ harness, header }) => {
  const plan = harness.plan();
  port.postMessage(header.inputs);
  for await (const [ids] of on(port, "message")) {
    const records: TrajectoryRecord[] = [];
    for (const id of ids as string[]) records.push(await harness.run(skipTo(plan, id)));
    port.postMessage(JSON.stringify(records));
  }
});

function skipTo(plan: Iterator<Planned>, id: string): Planned {
  for (let next = plan.next(); !next.done; next = plan.next()) {
    if (trajectoryId(next.value.fixture, next.value.repeat) === id) return next.value;
  }
  throw new Error(`${id} is not in this thread's plan`);
}
