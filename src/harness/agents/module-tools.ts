import { isRecord } from "../../core/json.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Args } from "../workflow/workflow.js";
import type { Backend } from "../world/backend.js";

/** A tool as the AI SDK, OpenAI Agents or LangChain defines one. */
export interface ModuleTool {
  name?: string;
  description?: string | undefined;
  inputSchema?: unknown;
  parameters?: unknown;
  schema?: unknown;
  execute?: Code | undefined;
  func?: Code | undefined;
  invoke?: Code | undefined;
}

type Code = (...args: unknown[]) => unknown;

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
export async function disarmTools(exported: object, onUse: (tool: string) => never): Promise<ModuleTools> {
  const tools: Record<string, ModuleTool> = Array.isArray(exported)
    ? Object.fromEntries(exported.map((tool) => [tool.name, tool]))
    : exported;
  const realCode = new Map<string, (args: Args) => unknown>();
  const definitions: ToolDefinition[] = [];
  for (const [name, tool] of Object.entries(tools)) {
    realCode.set(name, realCodeOf(name, tool));
    for (const key of ["execute", "func", "invoke"] as const) if (tool[key]) tool[key] = () => onUse(name);
    const parameters = await jsonSchemaOf(tool.inputSchema ?? tool.parameters ?? tool.schema);
    definitions.push({ name, description: tool.description, parameters });
  }
  const backend: Backend = {
    definitions,
    reset: () => {},
    call: async (tool, args) => ({ result: await realCode.get(tool)?.(args) }),
    close: async () => {},
  };
  return { tools, definitions, backend };
}

function realCodeOf(name: string, tool: ModuleTool): (args: Args) => unknown {
  const { execute, func, invoke } = tool;
  if (execute) return (args) => execute.call(tool, args, { toolCallId: name, messages: [] });
  return func ? (args) => func.call(tool, args) : (args) => invoke?.call(tool, {}, JSON.stringify(args));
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
