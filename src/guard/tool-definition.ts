import { digest } from "../core/digest.js";
import type { ToolDefinition } from "../core/vocabulary.js";
import { weakCache } from "../core/weak-cache.js";
import { compileSchema, type SchemaCheck } from "../policy/compile-schema.js";

/** The digest that `pin` and approvals refer to: name, description and argument schema. */
export const definitionDigest = weakCache(({ name, description, parameters }: ToolDefinition) =>
  digest({ name, description, parameters }),
);

const checkOf = weakCache((parameters: Readonly<Record<string, unknown>>) =>
  compileSchema(parameters, { closed: true }),
);

export function definitionCheck({ parameters }: ToolDefinition): SchemaCheck | undefined {
  return parameters ? checkOf(parameters) : undefined;
}
