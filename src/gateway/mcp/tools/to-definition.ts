import { isRecord } from "../../../core/json.js";
import type { ToolDefinition } from "../../../core/vocabulary.js";
import type { Item } from "../upstream/list-pages.js";

export interface McpDefinition extends ToolDefinition {
  /** The rest of what the client is told, such as the title and annotations. It is pinned, and decides nothing. */
  readonly extra: Readonly<Record<string, unknown>>;
}

export function toDefinition({ name, description, inputSchema, ...extra }: Item, prefix = ""): McpDefinition {
  return {
    name: prefix + name,
    description: typeof description === "string" ? description : undefined,
    parameters: isRecord(inputSchema) ? inputSchema : { type: "object" },
    extra,
  };
}
