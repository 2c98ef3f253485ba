import { isRecord } from "../../core/json.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Args } from "../workflow/workflow.js";
import type { Backend } from "../world/backend.js";

/** A tool as the AI SDK defines one. A plain `parameters` schema does as well. */
export interface ModuleTool {
  description?: string | undefined;
  inputSchema?: unknown;
  parameters?: unknown;
  execute?: ((args: never, options: never) => unknown) | undefined;
}

export interface ModuleTools {
  readonly tools: Readonly<Record<string, ModuleTool>>;
  readonly definitions: readonly ToolDefinition[];
  /** Their real code. Only a disposable agent's is ever called. */
  readonly backend: Backend;
}

/**
 * Reads the definitions of an app's tools, and disarms them in place: an agent that reaches past the tools it is
 * handed, for those it imported, gets `onUse` instead of the real `execute`.
 */
export async function disarmTools(
  tools: Record<string, ModuleTool>,
  onUse: (tool: string) => never,
): Promise<ModuleTools> {
  const executes = new Map<string, ModuleTool["execute"]>();
  const definitions: ToolDefinition[] = [];
  for (const [name, tool] of Object.entries(tools)) {
    executes.set(name, tool.execute?.bind(tool));
    tool.execute = () => onUse(name);
    definitions.push({
      name,
      description: tool.description,
      parameters: await jsonSchemaOf(tool.inputSchema ?? tool.parameters),
    });
  }
  const backend: Backend = {
    definitions,
    reset: () => {},
    call: async (tool, args) => ({
      result: await executes.get(tool)?.(args as never, { toolCallId: tool, messages: [] } as never),
    }),
    close: async () => {},
  };
  return { tools, definitions, backend };
}

/** A JSON Schema as a Standard Schema, which the AI SDK takes. It checks nothing: that is the guard's job. */
export function asStandardSchema(schema: Args): object {
  const jsonSchema = { input: (): Args => structuredClone(schema) };
  return { "~standard": { version: 1, vendor: "esclusa", validate: (value: unknown) => ({ value }), jsonSchema } };
}

async function jsonSchemaOf(schema: unknown): Promise<Args | undefined> {
  if (!isRecord(schema)) return undefined;
  const standard = schema["~standard"] as { jsonSchema?: { input(options: object): Args } } | undefined;
  if (standard?.jsonSchema) return { ...standard.jsonSchema.input({ target: "draft-07" }) };
  if (!standard && !("jsonSchema" in schema)) return schema;
  // Only the SDK can read its own wrappers and zod 3, and whoever uses those has it installed.
  const { asSchema } = await import("ai");
  return (await asSchema(schema as never).jsonSchema) as Args;
}
