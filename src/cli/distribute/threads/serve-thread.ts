import { on } from "node:events";
import { type MessagePort, parentPort } from "node:worker_threads";
import type { Inputs } from "../../../harness/journal/header.js";
import type { Planned } from "../../../harness/open-harness.js";
import { trajectoryId } from "../../../harness/plan/fixture.js";

/** The far side of a `Thread`. A fixture cannot be sent, so it is told ids and finds them in its own plan. */
export async function serveThread(
  inputs: Inputs,
  plan: Iterator<Planned>,
  play: (planned: Planned) => Promise<unknown>,
): Promise<void> {
  const port = parentPort as MessagePort;
  port.postMessage(JSON.stringify(inputs));
  for await (const [ids] of on(port, "message")) {
    const results: unknown[] = [];
    for (const id of ids as string[]) results.push(await play(skipTo(plan, id)));
    port.postMessage(JSON.stringify(results));
  }
}

function skipTo(plan: Iterator<Planned>, id: string): Planned {
  for (let next = plan.next(); !next.done; next = plan.next()) {
    if (trajectoryId(next.value.fixture, next.value.repeat) === id) return next.value;
  }
  throw new Error(`${id} is not in this thread's plan`);
}
