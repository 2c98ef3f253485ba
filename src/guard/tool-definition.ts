import { digest } from "../core/digest.js";
import type { ToolDefinition } from "../core/vocabulary.js";
import { compileSchema, type SchemaCheck } from "../policy/compile-schema.js";

const digests = new WeakMap<ToolDefinition, string>();
const checks = new WeakMap<object, SchemaCheck>();

/** The digest that `pin` and approvals refer to: name, description and argument schema. */
export function definitionDigest(definition: ToolDefinition): string {
  let found = digests.get(definition);
  if (!found) {
    const { name, description, parameters } = definition;
    found = digest({ name, description, parameters });
    digests.set(definition, found);
  }
  return found;
}

export function definitionCheck({ parameters }: ToolDefinition): SchemaCheck | undefined {
  if (!parameters) return undefined;
  let found = checks.get(parameters);
  if (!found) {
    found = compileSchema(parameters, { closed: true });
    checks.set(parameters, found);
  }
  return found;
}
