import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager";
import type { AnyTool } from "./describe-tool.js";

type Call = (input: unknown, run?: CallbackManagerForToolRun, config?: unknown) => unknown;

export interface HeldEvents {
  readonly tool: AnyTool | undefined;
  /** Reports the end of the tool's run, with the result as the guard left it. */
  end(result: unknown): Promise<void>;
}

/**
 * A tool reports its progress and its result to the run's callbacks, which stream to the user, before any middleware
 * sees them. This view of the tool passes progress through `check`, and keeps the result back.
 */
export function holdToolEvents(
  tool: AnyTool | undefined,
  check: (progress: unknown) => Promise<{ readonly result: unknown } | undefined>,
): HeldEvents {
  // Only the tools that `tool()` makes: a subclass may have private fields, which a view cannot reach.
  if (!tool || !("func" in tool)) return { tool, end: async () => {} };

  const call = (tool as unknown as { _call: Call })._call.bind(tool);
  let report: ((result: unknown) => Promise<void>) | undefined;
  const _call: Call = (input, run, config) => {
    if (run) {
      const reportEnd = run.handleToolEnd.bind(run);
      const reportProgress = run.handleToolEvent.bind(run);
      run.handleToolEnd = async () => {
        report = reportEnd;
      };
      run.handleToolEvent = async (progress) => {
        const checked = await check(progress);
        if (checked) await reportProgress(checked.result);
      };
    }
    return call(input, run, config);
  };
  return { tool: Object.create(tool, { _call: { value: _call } }), end: async (result) => report?.(result) };
}
