import { isRecord } from "../../core/json.js";
import { valueAt } from "./template.js";
import type { Args } from "./workflow.js";

export const MAX_SCHEMA_DEPTH = 8;

/** A part of the schema `root`, with its reference followed, its parts merged and its first alternative chosen. */
export function settle(root: Args, node: unknown, depth: number = 0): Args {
  if (!isRecord(node) || depth > MAX_SCHEMA_DEPTH) return {};
  const target = typeof node.$ref === "string" && valueAt(root, node.$ref.split("/").slice(1));
  const choices = [node.anyOf, node.oneOf].flat().filter((part) => isRecord(part) && part.type !== "null") as Args[];
  const parts = [node, ...[target, choices[0], node.allOf].flat().map((part) => settle(root, part, depth + 1))];
  const merged = Object.assign({}, ...parts);
  return {
    ...merged,
    type: [merged.type].flat().find((type) => type !== "null"),
    // Some generators write an enum as one alternative for each value.
    enum:
      choices.length > 0 && choices.every((part) => "const" in part) ? choices.map((part) => part.const) : merged.enum,
    properties: Object.assign({}, ...parts.map((part) => part.properties)),
    required: parts.flatMap((part) => (Array.isArray(part.required) ? part.required : [])),
  };
}

/** The settled schema of an argument, which dots may name inside objects and lists. A list's has its items' settled too. */
export function schemaAt(root: Args, name: string): Args {
  const top = settle(root, root);
  let schema = top;
  for (const key of name in (top.properties as Args) ? [name] : name.split(".")) {
    schema = settle(root, valueAt(itemSchema(schema), ["properties", key]));
    if (isRecord(schema.items)) schema = { ...schema, items: settle(root, schema.items) };
  }
  return schema;
}

/** Of a list, the schema of its items. */
export function itemSchema(schema: Args | undefined): Args {
  return isRecord(schema?.items) ? schema.items : (schema ?? {});
}
