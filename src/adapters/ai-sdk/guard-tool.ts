import { PassThrough } from "node:stream";
import { types } from "node:util";
import type { JSONValue, ModelMessage, Tool, ToolExecutionOptions, ToolResultPart } from "ai";
import { isRecord } from "../../core/json.js";
import type { Done } from "../../guard/api.js";
import type { Protection } from "../shared/protection.js";
import { GuardedCallError } from "./guarded-call-error.js";
import { resumedProposal, valueOfOutput } from "./read-messages.js";
import { ToolSchema } from "./tool-schema.js";

export type ExecutableTool = Tool & { execute: NonNullable<Tool["execute"]> };
type ApprovalOptions = Parameters<Exclude<Tool["needsApproval"], boolean | undefined>>[1];

/** Brings the session up to date for a call that no model step of this run has come before. */
export type Prepare = (messages: readonly ModelMessage[], isResumed: boolean) => Promise<void>;

export function guardTool(protection: Protection, name: string, tool: ExecutableTool, prepare: Prepare): Tool {
  const schema = ToolSchema.of(tool);
  const finished = new Map<string, Done<unknown>>();
  /** What `needsApproval` answered, by call id. */
  const answers = new Map<string, boolean>();

  async function needsApproval(input: unknown, options: ApprovalOptions): Promise<boolean> {
    const resumed = resumedProposal(options.messages, options.toolCallId, input);
    await prepare(options.messages, resumed !== undefined);
    const args = resumed?.args ?? schema.proposalOf(input);
    const preview = await protection.preview({ id: options.toolCallId, tool: name, args });
    // On resuming, only the calls that still need approval go on; `execute` then asks the store.
    if (preview.status === "pending") return true;
    if (preview.status === "refused") return resumed !== undefined;
    if (resumed && preview.decision.reason === "approved") return true;
    const own = tool.needsApproval;
    return typeof own === "function" ? own(input, options) : own === true;
  }

  /** AI SDK 7 skips `needsApproval` under the host's `toolApproval`, and on resuming ignores a "no" from it. */
  async function beforeExecuting({ toolCallId, messages }: ToolExecutionOptions, isResumed: boolean): Promise<void> {
    const needed = answers.get(toolCallId);
    if (needed === undefined) await prepare(messages, isResumed);
    if (isResumed && needed === false) throw new Error("This call was never held for approval, so it did not run.");
  }

  async function execute(
    input: unknown,
    options: ToolExecutionOptions,
    onProgress?: (result: unknown) => void,
  ): Promise<unknown> {
    const resumed = resumedProposal(options.messages, options.toolCallId, input);
    await beforeExecuting(options, resumed !== undefined);
    const proposal = resumed?.args ?? schema.proposalOf(input);
    const outcome = await protection.call(
      { id: options.toolCallId, tool: name, args: proposal },
      async (args) => {
        const result: unknown = await tool.execute(await schema.parse(args), options);
        if (!isAsyncIterable(result)) return result;
        let last: unknown;
        for await (last of result) {
          const checked = onProgress && (await protection.progress(name, args, last));
          if (checked) onProgress(checked.result);
        }
        return last;
      },
      { isError: (result) => isRecord(result) && result.isError === true },
    );
    if (outcome.status !== "done") throw new GuardedCallError(outcome);
    finished.set(options.toolCallId, outcome);
    await protection.keepReceipt(outcome.result);
    return outcome.result;
  }

  function executeStreaming(input: unknown, options: ToolExecutionOptions): AsyncIterable<unknown> {
    const results = new PassThrough({ objectMode: true });
    const emit = (result: unknown): void => void results.write({ result });
    execute(input, options, emit).then(
      (result) => results.end({ result }),
      (error) => results.destroy(error),
    );
    return results.map(({ result }) => result);
  }

  return {
    ...tool,
    inputSchema: schema.forSdk,
    execute: types.isGeneratorFunction(tool.execute) ? executeStreaming : (input, options) => execute(input, options),

    async needsApproval(input, options) {
      const needed = await needsApproval(input, options);
      answers.set(options.toolCallId, needed);
      return needed;
    },

    async toModelOutput(options) {
      const done = finished.get(options.toolCallId);
      // `convertToModelMessages` also calls this, with results that a client sent. Those earn no receipt.
      const isOurs = done !== undefined && done.result === options.output;
      const output = (await tool.toModelOutput?.(options)) ?? plainOutput(isOurs ? done.content : options.output);
      if (isOurs) await protection.keepReceipt(valueOfOutput(output));
      return output;
    },
  } as Tool;
}

function plainOutput(value: unknown): ToolResultPart["output"] {
  return typeof value === "string" ? { type: "text", value } : { type: "json", value: (value ?? null) as JSONValue };
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return value instanceof Object && Symbol.asyncIterator in value;
}
