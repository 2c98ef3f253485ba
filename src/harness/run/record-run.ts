import { breather } from "../../core/breather.js";
import type { EndRecord } from "../journal/header.js";
import type { TrajectoryRecord } from "../journal/records.js";

const BREATH_MILLIS = 100;

/** Hands over each trajectory as it ends, and then the end of the run that began at `start`. */
export async function recordRun(
  trajectories: AsyncIterable<TrajectoryRecord>,
  onRecord: (record: TrajectoryRecord | EndRecord) => void,
  start: number,
): Promise<void> {
  const breathe = breather(BREATH_MILLIS);
  for await (const record of trajectories) {
    onRecord(record);
    // Simulated tools never wait, so without this the host's timers and signals would starve.
    await breathe();
  }
  onRecord({ type: "end", endedAt: new Date().toISOString(), millis: Math.round(performance.now() - start) });
}
