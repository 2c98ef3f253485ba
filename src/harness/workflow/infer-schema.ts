import { referencesIn } from "./template.js";
import type { Args } from "./workflow.js";

/**
 * A JSON Schema that admits every one of `calls`, the first of which is the example.
 * `optional` arguments appear in no call, so their type is open.
 */
export function inferSchema(calls: readonly Args[], optional: readonly string[]): Args {
  const names = [...new Set([...calls.flatMap((call) => Object.keys(call)), ...optional])];
  const properties = names.map((name) => {
    const literals = calls.map((call) => call[name]).filter((value) => value !== undefined && !isReference(value));
    const [type, ...others] = new Set(literals.map(typeOf));
    return [name, type && others.length === 0 ? { type } : {}];
  });
  return { type: "object", properties: Object.fromEntries(properties), additionalProperties: false };
}

function isReference(value: unknown): boolean {
  return typeof value === "string" && referencesIn(value).length > 0;
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}
