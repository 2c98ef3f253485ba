import { isRecord, ownValue } from "../../core/json.js";
import { valueAt } from "./template.js";
import type { Args } from "./workflow.js";

export const MAX_SCHEMA_DEPTH = 8;

/**
 * A part of the schema `root`, with its reference followed, its parts merged and one alternative chosen: the first of
 * the `example`'s type, or else the first.
 */
export function settle(root: Args, node: unknown, example?: unknown, depth: number = 0): Args {
  if (!isRecord(node) || depth > MAX_SCHEMA_DEPTH) return {};
  const inner = (part: unknown): Args => settle(root, part, example, depth + 1);
  const target = typeof node.$ref === "string" && valueAt(root, node.$ref.split("/").slice(1));
  const choices = [node.anyOf ?? [], node.oneOf ?? []]
    .flat()
    .map(inner)
    .filter(({ type }) => type !== "null");
  const wanted = Array.isArray(example) ? "array" : typeof example;
  const chosen = choices.find(({ type }) => type === wanted) ?? choices[0] ?? {};
  const parts = [node, chosen, ...[target, node.allOf].flat().map(inner)];
  const merged = Object.assign({}, ...parts.map(stated));
  const types = [merged.type].flat();
  // Values are limited only if every alternative lists its own.
  const lists = choices.map((choice) => ("const" in choice ? [choice.const] : choice.enum));
  return {
    ...merged,
    type: types.includes(wanted) ? wanted : (types.find((type) => type !== "null") ?? types[0]),
    enum: lists.length === 0 ? merged.enum : (node.enum ?? (lists.every(Array.isArray) ? lists.flat() : undefined)),
    properties: Object.assign({}, ...[...choices, ...parts].map((part) => part.properties)),
    required: parts.flatMap((part) => (Array.isArray(part.required) ? part.required : [])),
  };
}

function stated(schema: Args): Args {
  return Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
}

/** The settled schema of an argument, which dots may name inside objects and lists. A list's has its items' settled too. */
export function schemaAt(root: Args, name: string, example: Args): Args {
  let schema = settle(root, root);
  let value: unknown = example;
  for (const key of name in (schema.properties as Args) ? [name] : name.split(".")) {
    value = ownValue([value].flat()[0], key);
    schema = settle(root, valueAt(itemSchema(schema), ["properties", key]), value);
    if (isRecord(schema.items)) schema = { ...schema, items: settle(root, schema.items, [value].flat()[0]) };
  }
  return schema;
}

/** Of a list, the schema of its items. */
export function itemSchema(schema: Args | undefined): Args {
  return isRecord(schema?.items) ? schema.items : (schema ?? {});
}
