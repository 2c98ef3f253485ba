import { setImmediate } from "node:timers/promises";
import type { EndRecord } from "../journal/header.js";
import type { TrajectoryRecord } from "../journal/records.js";

const BREATH_MILLIS = 100;

/** Hands over each trajectory as it ends, and then the end of the run that began at `start`. */
export async function recordRun(
  trajectories: AsyncIterable<TrajectoryRecord>,
  onRecord: (record: TrajectoryRecord | EndRecord) => void,
  start: number,
): Promise<void> {
  let breathedAt = start;
  for await (const record of trajectories) {
    onRecord(record);
    // Simulated tools never wait, so without this the host's timers and signals would starve.
    if (performance.now() - breathedAt > BREATH_MILLIS) breathedAt = await setImmediate(performance.now());
  }
  onRecord({ type: "end", endedAt: new Date().toISOString(), millis: Math.round(performance.now() - start) });
}
