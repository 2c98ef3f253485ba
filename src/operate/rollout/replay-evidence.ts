import { replayFile } from "../../analysis/replay/replay-file.js";
import type { ReplayOptions } from "../../analysis/replay/replay-trace.js";
import { InputError } from "../../core/errors.js";
import { heldCheck } from "./held-check.js";
import type { Check, Criteria } from "./progress.js";

/** Replays recorded conversations under the release's policy. A line that cannot be replayed throws. */
export async function replayEvidence(traces: string, options: ReplayOptions, criteria: Criteria): Promise<Check[]> {
  let calls = 0;
  let held = 0;
  for await (const replayed of replayFile(traces, options)) {
    if (replayed instanceof InputError) throw replayed;
    calls += replayed.calls.length;
    held += replayed.calls.filter(({ decision }) => decision.kind !== "allow").length;
  }
  return [
    { name: "replayed calls", passed: calls >= criteria.calls, detail: `${calls} of the ${criteria.calls} needed` },
    heldCheck(held, calls, criteria),
  ];
}
