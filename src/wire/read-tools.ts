import { isRecord } from "../core/json.js";
import type { ToolDefinition } from "../core/vocabulary.js";
import { eachAt, type Fields, objectAt, readOnce, textAt } from "./shape.js";

export interface WireTool extends ToolDefinition {
  /** The provider defines this tool, and may run it too. It is named by its `name`, or else its `type`. */
  readonly builtIn?: true;
}

const FREE_FORM = { type: "object", properties: { input: { type: "string" } }, required: ["input"] };

/**
 * Reads tool definitions in the shapes of OpenAI (Chat Completions, legacy functions, Responses), Anthropic and MCP:
 * a list, or an object that has one under `tools`. Throws a `WireError`.
 */
export function readTools(tools: unknown): WireTool[] {
  return eachAt(isRecord(tools) && "tools" in tools ? tools.tools : tools, "tools", readTool);
}

export const readTool = readOnce((entry: Fields, path: string): WireTool => {
  const { type = "function" } = entry;
  if (type !== null && type !== "function" && type !== "custom") {
    return { name: textAt(entry.name ?? type, `${path}.name`), builtIn: true };
  }
  const fields = objectAt((type === "custom" ? entry.custom : entry.function) ?? entry, path);
  const schema = fields.parameters ?? fields.input_schema ?? fields.inputSchema ?? (type === "custom" && FREE_FORM);
  return {
    name: textAt(fields.name, `${path}.name`),
    description: fields.description ? textAt(fields.description, `${path}.description`) : undefined,
    parameters: schema ? objectAt(schema, `${path}'s schema`) : undefined,
  };
});
