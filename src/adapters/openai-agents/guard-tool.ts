import type { FunctionTool } from "@openai/agents";
import { getFunctionToolDisplayName, toSmartString } from "@openai/agents/utils";
import { readBlocks } from "../shared/text-blocks.js";
import type { AgentProtection } from "./agent-protection.js";
import { mcpVerdict } from "./mcp-errors.js";
import { isTextPart, partsOf } from "./read-items.js";

/** The SDK catches a tool's exception and returns this text in its place. */
const SDK_TOOL_ERROR = "An error occurred while running the tool. Please try again.";

/** With `isAnswer`, the result ends the run and is what the user is shown. */
export function guardTool(protection: AgentProtection, tool: FunctionTool, isAnswer: boolean): FunctionTool {
  const name = getFunctionToolDisplayName(tool) ?? tool.name;
  const { invoke, needsApproval, description, parameters } = tool;
  protection.guarded.add(name);

  /** A run that resumes from its state calls the tool before any request to the model. */
  async function resume(): Promise<void> {
    if (protection.hasPrepared) return;
    await protection.history.resume();
    await protection.offer([{ name, description, parameters }]);
  }

  return {
    ...tool,

    async needsApproval(context, input, callId) {
      await resume();
      const { status } = await protection.preview(protection.callOf(callId, name, input));
      return status === "pending" || (status === "admitted" && (await needsApproval(context, input, callId)));
    },

    async invoke(context, input, details) {
      await resume();
      const verdict = { isError: false };
      const outcome = await protection.call(
        protection.callOf(details?.toolCall?.callId, name, input),
        (args) => mcpVerdict.run(verdict, invoke, context, JSON.stringify(args), details),
        {
          isError: (result) => verdict.isError || result === SDK_TOOL_ERROR,
          select: (result) => readBlocks(result, (part) => (isTextPart(part) ? part.text : undefined)),
        },
      );
      // A frame is text, and would break a result that has a schema.
      const shown = outcome.status === "done" && (tool.outputSchema || isAnswer) ? outcome.result : outcome.content;
      const output = isAnswer ? await protection.text.checkResult(shown) : shown;
      const text = tool.outputSchema ? JSON.stringify(output) : toSmartString(output);
      const textParts = [output].flat().filter(isTextPart);
      await protection.keepReceipt(text, ...partsOf(textParts));
      return output;
    },
  };
}
