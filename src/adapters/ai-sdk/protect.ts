import type { PrepareStepFunction, Tool, ToolCallRepairFunction, ToolSet } from "ai";
import { EsclusaError } from "../../core/errors.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Session } from "../../guard/api.js";
import { Protection, type ProtectOptions } from "../shared/protection.js";
import { guardModel } from "./guard-model.js";
import { type ExecutableTool, guardTool, type Prepare } from "./guard-tool.js";
import { PartCheck } from "./part-check.js";
import { readMessages } from "./read-messages.js";
import { ToolSchema } from "./tool-schema.js";

export interface ProtectSettings<Tools extends ToolSet> extends ProtectOptions {
  readonly tools?: Tools;
  /** Your own `prepareStep`. Pass it here: beside the spread, it would replace the guard's. */
  readonly prepareStep?: PrepareStepFunction<NoInfer<Tools>> | undefined;
  /** Your own repair function. The guard judges the repaired call. */
  readonly experimental_repairToolCall?: ToolCallRepairFunction<NoInfer<Tools>> | undefined;
}

export interface Protected<Tools extends ToolSet> {
  readonly tools: Tools;
  readonly prepareStep: PrepareStepFunction<Tools>;
  readonly experimental_repairToolCall: ToolCallRepairFunction<Tools>;
}

/**
 * Settings to spread into `generateText`, `streamText` or `new ToolLoopAgent`. They put the session between the model
 * and its tools, and between the model and the user.
 */
export function protect<Tools extends ToolSet = Record<never, Tool>>(
  session: Session,
  settings: ProtectSettings<Tools> = {},
): Protected<Tools> {
  const protection = new Protection(session, settings);
  const parts = new PartCheck(protection);
  const tools = Object.entries<Tool>(settings.tools ?? {});
  const describeAll = (): Promise<ToolDefinition[]> => Promise.all(tools.map(describe));
  let offered: Set<string> | undefined;

  const prepare: Prepare = async (messages, isResumed) => {
    if (isResumed) {
      await protection.start(readMessages(messages));
      await protection.offer(await describeAll());
    } else if (!offered) {
      throw new EsclusaError(
        "prepare_step_replaced",
        "the guard's prepareStep did not run, so messages and answers are unchecked",
        "spread all that protect() returns, and pass your own prepareStep to protect()",
      );
    }
  };

  const guarded = tools.map(([name, tool]) => {
    // The SDK's MCP client makes dynamic tools from what a server says of them.
    if (tool.type === "dynamic") protection.remote.add(name);
    if (tool.execute) return [name, guardTool(protection, name, tool as ExecutableTool, prepare)];
    protection.acceptUnseen(name);
    return [name, tool];
  });

  return {
    tools: Object.fromEntries(guarded),

    async prepareStep(step) {
      if (step.stepNumber === 0) await protection.start(readMessages(step.messages));
      const definitions = await describeAll();
      offered = await protection.offer(definitions);
      const own = await settings.prepareStep?.(step);
      if (own?.messages) await protection.history.read(readMessages(own.messages));
      return { ...own, model: guardModel(parts, own?.model ?? step.model, definitions, offered) };
    },

    // The SDK answers an unknown tool or malformed arguments by itself. This puts the attempt on record.
    async experimental_repairToolCall(failure) {
      const repaired = await settings.experimental_repairToolCall?.(failure);
      if (repaired) return repaired;
      await session.preview(failure.toolCall.toolName, failure.toolCall.input);
      // AI SDK 6 gives the model the first form, and 7 the second.
      await protection.keepReceipt(failure.error.message, String(failure.error));
      return null;
    },
  };
}

async function describe([name, tool]: [string, Tool]): Promise<ToolDefinition> {
  // The arguments of a tool that runs elsewhere never reach the guard.
  const parameters = tool.execute && (await ToolSchema.of(tool).forSdk.jsonSchema);
  return { name, description: tool.description, parameters: parameters as ToolDefinition["parameters"] };
}
