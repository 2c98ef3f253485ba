import { isRecord } from "../../core/json.js";
import { argumentAt, nestedNames } from "./argument-at.js";
import { itemSchema } from "./settle-schema.js";
import type { Args, Tool } from "./workflow.js";

type Properties = Tool["properties"];

export function rootOf(name: string): string {
  return name.split(".")[0] as string;
}

/**
 * The dotted names of the nested arguments under each argument that the effect reaches into.
 * Where the schema says nothing of an argument's inside, the example and the effect's own names stand for it.
 */
export function reachedNames(properties: Properties, example: Args, named: readonly string[]): string[] {
  const dotted = named.filter((name) => !(name in properties) && rootOf(name) in properties);
  return [...new Set(dotted.map(rootOf))].flatMap((root) => {
    const stated = namesUnder(properties[root] ?? {}, root);
    if (stated.length > 0) return stated;
    const shown = nestedNames(example[root], root);
    const own = dotted.filter((name) => rootOf(name) === root);
    // Optional ones may be missing from the example. If all are, a slip is likelier, and nothing would be watched.
    const isSlip = root in example && own.every((name) => [argumentAt(example, name) ?? []].flat().length === 0);
    const names = isSlip ? shown : [...shown, ...own];
    return names.filter((name) => name !== root);
  });
}

function namesUnder(schema: unknown, name: string): string[] {
  const { properties } = itemSchema(isRecord(schema) ? schema : {});
  return Object.entries(isRecord(properties) ? properties : {}).flatMap(([key, inner]) => [
    `${name}.${key}`,
    ...namesUnder(inner, `${name}.${key}`),
  ]);
}
