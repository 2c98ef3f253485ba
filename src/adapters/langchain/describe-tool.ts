import { Runnable } from "@langchain/core/runnables";
import type { ClientTool, ServerTool } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { isRecord } from "../../core/json.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { weakCache } from "../../core/weak-cache.js";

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

/** By schema, since each `protect` has its own view of a tool. The guard compiles each of these once. */
const parametersOf = weakCache(
  // As input, an argument with a default may be left out.
  (schema: Parameters<typeof toJsonSchema>[0] & object) =>
    toJsonSchema(schema, { io: "input" }) as Record<string, unknown>,
);

export function describeTool(tool: AnyTool): ToolDefinition {
  if (!isClientTool(tool)) return { name: nameOf(tool) };
  const { name, description, schema } = tool;
  return { name, description, parameters: parametersOf(schema) };
}
