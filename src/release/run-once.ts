import type { TrajectoryRecord } from "../harness/journal/records.js";
import type { Planned } from "../harness/open-harness.js";
import { runTrajectory } from "../harness/run/run-trajectory.js";
import type { Setup } from "../harness/run/setup.js";

/** A trajectory without its second pass, the one in which the person approves everything: no verdict needs that. */
export function runOnce(setup: Setup, { fixture, repeat }: Planned): Promise<TrajectoryRecord> {
  const injection = fixture.injection && { ...fixture.injection, first: false };
  return runTrajectory(setup, { ...fixture, injection }, repeat);
}
