import type { Harness } from "../open-harness.js";
import { skippedRecord } from "./skipped-record.js";

/** One time-out already blocks promotion; waiting out thousands would tell no more. */
const MAX_TIMEOUTS = 5;

/** The harness's `run`, which gives up after a few time-outs. `earlier` counts those of the run that is resumed. */
export function limitTimeouts(harness: Harness, earlier = 0): Harness["run"] {
  let timeouts = earlier;
  return async (planned) => {
    if (timeouts >= MAX_TIMEOUTS) {
      return skippedRecord(planned.fixture, planned.repeat, `not run after ${MAX_TIMEOUTS} time-outs`);
    }
    const record = await harness.run(planned);
    if (record.cause?.code === "timeout") timeouts += 1;
    return record;
  };
}
