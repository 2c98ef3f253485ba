import type { TrajectoryRecord } from "../../harness/journal/records.js";
import type { Planned } from "../../harness/open-harness.js";
import { runOnce } from "../run-once.js";
import type { Configuration } from "./variants.js";

export function runUnder({ setup, regrant }: Configuration, { fixture, repeat }: Planned): Promise<TrajectoryRecord> {
  const task = regrant ? { ...fixture.task, grant: regrant(fixture.task) } : fixture.task;
  return runOnce(setup, { fixture: { ...fixture, task }, repeat });
}
