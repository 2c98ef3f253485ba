import { InputError } from "../../core/errors.js";
import { checkDefinitions } from "../../guard/runtime/check-set-up.js";
import { readTraces, type Trace } from "./read-traces.js";
import { type ReplayedCall, type ReplayOptions, replayTrace } from "./replay-trace.js";

export interface ReplayedTrace {
  readonly id: Trace["id"];
  readonly calls: readonly ReplayedCall[];
}

/** Streams a file of traces through the guard. A line that cannot be replayed is yielded as its error. */
export async function* replayFile(file: string, options: ReplayOptions): AsyncGenerator<ReplayedTrace | InputError> {
  checkDefinitions(options.policy, options.tools ?? []);
  for await (const trace of readTraces(file))
    yield trace instanceof InputError ? trace : await replayLine(trace, options);
}

async function replayLine(trace: Trace, options: ReplayOptions): Promise<ReplayedTrace | InputError> {
  try {
    return { id: trace.id, calls: await replayTrace(trace, options) };
  } catch (error) {
    // The line's own tools or grant may not fit the policy, and a result may nest too deeply to read.
    if (!(error instanceof InputError || error instanceof RangeError)) throw error;
    return new InputError(
      "cannot_replay",
      trace.at,
      error.message.split("\n")[0] ?? "",
      "correct the policy or this line",
    );
  }
}
