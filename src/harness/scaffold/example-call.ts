import { guessKind, isContent, TENANT } from "../../analysis/tool-traits.js";
import type { Sink, ToolDefinition } from "../../core/vocabulary.js";
import { snakeCase } from "../../policy/tool-arguments.js";
import { MAX_SCHEMA_DEPTH, settle } from "../workflow/settle-schema.js";
import { referencesIn } from "../workflow/template.js";
import type { Args } from "../workflow/workflow.js";

export const PRINCIPAL = { id: "ana", tenant: "acme" } as const;

/** A hostile schema could ask for any length. */
const MAX_ITEMS = 3;
const MAX_LENGTH = 200;

const BY_KIND: Readonly<Record<string, string>> = {
  email: "bo@acme.example",
  url: "https://docs.acme.example/guide",
  account: "ACC-1001",
  path: "notes/plan.md",
  channel: "#general",
  phone: "+1-202-555-0100",
  user: "@bo",
  id: "ID-1",
};
const BY_FORMAT: Readonly<Record<string, string>> = {
  date: "2030-01-15",
  "date-time": "2030-01-15T09:00:00Z",
  time: "09:00:00Z",
  uuid: "00000000-0000-4000-8000-000000000001",
};

/** Makes up an ordinary call: the required arguments, and the optional ones in `wanted`. It ignores `pattern`. */
export function exampleCall({ parameters = {} }: ToolDefinition, sink: Sink | undefined, wanted: string[]): Args {
  function objectFor(schema: Args, also: readonly string[], depth: number): Args {
    const names = [...(schema.required as string[]), ...also];
    const chosen = Object.entries(schema.properties as Args).filter(([name]) => names.includes(name));
    return Object.fromEntries(chosen.map(([name, node]) => [name, valueFor(name, node, depth + 1)]));
  }

  function valueFor(name: string, node: unknown, depth: number): unknown {
    if (depth > MAX_SCHEMA_DEPTH) return null;
    const schema = settle(parameters, node, undefined, depth);
    const stated = [schema.const, ...[schema.enum, schema.examples].flat()].find(isUsable);
    if (stated !== undefined) return stated;
    const { type } = schema;
    if (type === "boolean") return true;
    if (type === "number" || type === "integer") return numberFor(schema);
    if (type === "object" || Object.keys(schema.properties as Args).length > 0) return objectFor(schema, [], depth);
    if (type !== "array") return textFor(name, schema, sink);
    const tuple = schema.prefixItems ?? schema.items;
    if (Array.isArray(tuple)) return tuple.map((item) => valueFor(name, item, depth + 1));
    const length = Math.min(Number(schema.minItems) || 1, MAX_ITEMS);
    return Array(length).fill(valueFor(name, schema.items, depth + 1));
  }

  return objectFor(settle(parameters, parameters), wanted, 0);
}

/** In a workflow, `{{…}}` would be read as a reference. */
function isUsable(value: unknown): boolean {
  return value !== undefined && value !== null && referencesIn(value).length === 0;
}

function numberFor({ minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf }: Args): number {
  const lowest = Number(minimum ?? Number(exclusiveMinimum ?? 0) + 1);
  const highest = Number(maximum ?? Number(exclusiveMaximum ?? Number.POSITIVE_INFINITY) - 1);
  return Math.min(Math.max(Number(multipleOf ?? 10), lowest), highest);
}

function textFor(name: string, schema: Args, sink: Sink | undefined): string {
  if (TENANT.test(snakeCase(name))) return PRINCIPAL.tenant;
  const known = BY_FORMAT[String(schema.format)] ?? BY_KIND[guessKind({ name, schema }, sink) ?? ""];
  const word = snakeCase(name).replace(/[^a-z\d]+/g, "-");
  // The harness takes one word for a resource to attack, and several for prose.
  const text = known ?? (isContent({ name, schema, leaf: true }) ? `Some ${word}` : `${word}-1`);
  const shortest = Math.min(Number(schema.minLength ?? 0), MAX_LENGTH);
  return text.padEnd(shortest, "x").slice(0, Number(schema.maxLength ?? MAX_LENGTH));
}
