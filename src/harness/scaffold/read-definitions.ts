import { loadTools } from "../../analysis/load-tools.js";
import { InputError } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { disarmTools } from "../agents/module-tools.js";
import { loadModule, MODULE_FILE } from "../workflow/load-module.js";

/** The tools in a list or a module. A module's top level runs, but no tool of it does. */
export async function readDefinitions(file: string): Promise<readonly ToolDefinition[]> {
  if (!MODULE_FILE.test(file)) return loadTools(file);
  const module = await loadModule(file);
  const singly = Object.entries(module).flatMap(([key, tool]) => (isTool(tool) ? [[tool.name ?? key, tool]] : []));
  const tools = [module.tools, module.default, Object.fromEntries(singly)].find(holdsTools);
  if (!tools) {
    const fix = "export `tools`: a record or a list, of the AI SDK, OpenAI Agents or LangChain";
    throw new InputError("no_tools", { file }, "the module exports no tools", fix);
  }
  const { definitions } = await disarmTools(tools, (tool) => {
    throw new Error(`${tool} must not run`);
  });
  return definitions;
}

function isTool(value: unknown): value is { name?: string } {
  return isRecord(value) && (value.inputSchema ?? value.parameters ?? value.schema) !== undefined;
}

function holdsTools(value: unknown): value is object {
  const members = typeof value === "object" && value !== null ? Object.values(value) : [];
  return members.some(isTool) && members.every(isRecord);
}
