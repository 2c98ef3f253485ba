import { Runnable } from "@langchain/core/runnables";
import type { ClientTool, ServerTool } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { isRecord } from "../../core/json.js";
import type { ToolDefinition } from "../../core/vocabulary.js";

export type AnyTool = ClientTool | ServerTool;

/** Whether the agent runs the tool itself. Any other tool is a plain object that the provider acts on. */
export function isClientTool(tool: AnyTool): tool is ClientTool {
  return Runnable.isRunnable(tool);
}

/** Providers name their tools in different ways: `{ name }`, `{ type }`, or `{ googleSearch: {} }`. */
export function nameOf(tool: AnyTool): string {
  if (isClientTool(tool)) return tool.name;
  const { name, type } = isRecord(tool.function) ? tool.function : tool;
  return String(name ?? type ?? Object.keys(tool)[0]);
}

const definitions = new WeakMap<AnyTool, ToolDefinition>();

export function describeTool(tool: AnyTool): ToolDefinition {
  if (!isClientTool(tool)) return { name: nameOf(tool) };
  const definition = definitions.get(tool) ?? {
    name: tool.name,
    description: tool.description,
    // As input, an argument with a default may be left out.
    parameters: toJsonSchema(tool.schema, { io: "input" }) as Record<string, unknown>,
  };
  definitions.set(tool, definition);
  return definition;
}
