import { isRecord } from "../../core/json.js";
import { argumentAt, nestedNames } from "./argument-at.js";
import type { Args, Tool } from "./workflow.js";

type Properties = Tool["properties"];

export function rootOf(name: string): string {
  return name.split(".")[0] as string;
}

/**
 * The schemas of the nested arguments, by dotted name, under each argument that the effect reaches into.
 * Where the schema says nothing of an argument's inside, the example and the effect's own names stand for it.
 */
export function nestedProperties(properties: Properties, example: Args, named: readonly string[]): Properties {
  const dotted = named.filter((name) => !(name in properties) && rootOf(name) in properties);
  const nested = [...new Set(dotted.map(rootOf))].flatMap((root): [string, Args][] => {
    const stated = propertiesUnder(properties[root] ?? {}, root);
    if (stated.length > 0) return stated;
    const shown = nestedNames(example[root], root);
    const own = dotted.filter((name) => rootOf(name) === root);
    // Optional ones may be missing from the example. If all are, a slip is likelier, and nothing would be watched.
    const isSlip = root in example && own.every((name) => [argumentAt(example, name) ?? []].flat().length === 0);
    const names = isSlip ? shown : [...shown, ...own];
    return names.filter((name) => name !== root).map((name) => [name, {}]);
  });
  return Object.fromEntries(nested);
}

function propertiesUnder(schema: Args, name: string): [string, Args][] {
  const { properties } = isRecord(schema.items) ? schema.items : schema;
  return Object.entries(isRecord(properties) ? (properties as Properties) : {}).flatMap(([key, inner]) => [
    [`${name}.${key}`, inner],
    ...propertiesUnder(inner, `${name}.${key}`),
  ]);
}
