import { digest } from "../core/digest.js";
import { isRecord, ownValue } from "../core/json.js";
import type { ToolDefinition } from "../core/vocabulary.js";
import { weakCache } from "../core/weak-cache.js";
import { compileSchema, type SchemaCheck } from "../policy/compile-schema.js";

/** The digest that `pin` and approvals refer to: name, description and argument schema. */
export const definitionDigest = weakCache((given: ToolDefinition) => {
  const { name, description, parameters } = asDefinition(given);
  return digest({ name, description, parameters });
});

/** MCP and Anthropic have other names for `parameters`. Under those, a schema would go unenforced. */
export function asDefinition(given: ToolDefinition): ToolDefinition {
  return given.parameters ? given : withParameters(given);
}

const withParameters = weakCache((given: ToolDefinition): ToolDefinition => {
  const schema = ownValue(given, "inputSchema") ?? ownValue(given, "input_schema");
  const isJsonSchema = isRecord(schema) && schema.type === "object" && !("~standard" in schema);
  return isJsonSchema ? { name: given.name, description: given.description, parameters: schema } : given;
});

const checkOf = weakCache((parameters: Readonly<Record<string, unknown>>) =>
  compileSchema(parameters, { closed: true }),
);

export function definitionCheck({ parameters }: ToolDefinition): SchemaCheck | undefined {
  return parameters ? checkOf(parameters) : undefined;
}
