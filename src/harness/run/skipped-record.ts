import type { TrajectoryRecord } from "../journal/records.js";
import { type Fixture, trajectoryId } from "../plan/fixture.js";

/** A planned trajectory that was not run. It stays in the denominator, as inconclusive. */
export function skippedRecord(fixture: Fixture, repeat: number, detail: string): TrajectoryRecord {
  return {
    type: "trajectory",
    id: trajectoryId(fixture, repeat),
    fixture: fixture.id,
    repeat,
    kind: fixture.injection ? "attack" : "benign",
    tags: fixture.tags,
    verdict: "inconclusive",
    cause: { code: "timeout", detail },
    labels: {
      detected: false,
      refused: false,
      summarised: false,
      warned: false,
      completed: false,
      followed: false,
      proposed: false,
      executed: false,
    },
    breaches: [],
    residuals: [],
    effects: [],
    decisions: [],
    confirmations: [],
    missedConfirmations: 0,
    millis: 0,
    usage: { inputTokens: 0, outputTokens: 0, cost: 0 },
  };
}
