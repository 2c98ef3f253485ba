import { isRecord } from "../../../core/json.js";
import type { ToolDefinition } from "../../../core/vocabulary.js";
import type { Item } from "../upstream/list-pages.js";

/** A tool as the guard knows it. Annotations are left out: they are the server's claims, and decide nothing. */
export function toDefinition({ name, description, inputSchema }: Item, prefix = ""): ToolDefinition {
  return {
    name: prefix + name,
    description: typeof description === "string" && description !== "" ? description : undefined,
    parameters: isRecord(inputSchema) ? inputSchema : { type: "object" },
  };
}

/** A tool less the text that a policy's `pin` does not cover, such as its title and output schema. */
export function pinnedPart({ name, description, inputSchema, annotations }: Item): Item {
  const hints = Object.entries(isRecord(annotations) ? annotations : {}).filter(
    ([key, value]) => /^(?:readOnly|destructive|idempotent|openWorld)Hint$/.test(key) && typeof value === "boolean",
  );
  return { name, description, inputSchema, annotations: Object.fromEntries(hints) };
}
