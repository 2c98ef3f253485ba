import { loadTools } from "../../analysis/load-tools.js";
import { InputError } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { disarmTools, type ModuleTool } from "../agents/module-tools.js";
import { loadModule, MODULE_FILE } from "../workflow/load-module.js";

/** The tools in a list or a module. A module's top level runs, but no tool of it does. */
export async function readDefinitions(file: string): Promise<readonly ToolDefinition[]> {
  if (!MODULE_FILE.test(file)) return loadTools(file);
  const module = await loadModule(file);
  const tools = [module.tools, module.default, module].map(toolsIn).find((found) => found.length > 0);
  if (!tools) {
    const fix = "export `tools`: a record or a list, of the AI SDK, OpenAI Agents or LangChain";
    throw new InputError("no_tools", { file }, "the module exports no tools", fix);
  }
  const { definitions } = await disarmTools(Object.fromEntries(tools), (tool) => {
    throw new Error(`${tool} must not run`);
  });
  return definitions;
}

/** The AI SDK names a tool by its key. The others name it themselves, and that is the name the model sees. */
function toolsIn(exported: unknown): [name: string, tool: ModuleTool][] {
  return Object.entries(exported ?? {}).flatMap(([key, value]) => (isTool(value) ? [[value.name ?? key, value]] : []));
}

function isTool(value: unknown): value is ModuleTool {
  return isRecord(value) && (value.inputSchema ?? value.parameters ?? value.schema ?? value.execute) !== undefined;
}
