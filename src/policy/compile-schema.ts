import type { ErrorObject } from "ajv/dist/2020.js";
import { loadAjv } from "../../deferred/index.cjs";
import { boundedCache } from "../core/bounded-cache.js";
import { isRecord } from "../core/json.js";

/** Returns the rule that a value breaks, or `undefined`. The text comes from the schema, never from the value. */
export type SchemaCheck = (value: unknown) => string | undefined;

const compileText = boundedCache(2000, (text): SchemaCheck => {
  const { Ajv2020 } = loadAjv();
  // One instance a schema, so that an `$id` in one tool cannot collide with, or stand in for, another's.
  const ajv = new Ajv2020({
    strict: false,
    validateFormats: false,
    validateSchema: false,
    meta: false,
    code: { regExp: Object.assign(compileRegExp, { code: "compileRegExp" }) },
    // Or 19.99 would be no multiple of 0.01.
    multipleOfPrecision: 6,
    ownProperties: true,
    logger: false,
  });
  const validate = ajv.compile(JSON.parse(text));
  return (value) => (validate(value) ? undefined : describe(validate.errors?.[0]));
});

/** `\p{L}` needs the Unicode flag, which forbids the needless escapes that other patterns have. */
function compileRegExp(pattern: string): RegExp {
  const source = pattern.replaceAll("(?P<", "(?<");
  return new RegExp(source, /\\[pP]\{|\\u\{/.test(source) ? "u" : "");
}

function describe(error: ErrorObject | undefined): string {
  return `${error?.schemaPath} ${error?.message}`;
}

/** Compiles a JSON Schema of any common draft. With `closed`, an object that lists its properties takes no other. */
export function compileSchema(schema: Readonly<Record<string, unknown>>, { closed = false } = {}): SchemaCheck {
  return compileText(JSON.stringify(modernise(schema, closed ? schema : undefined, true)));
}

const VALUE_SCHEMAS = ["items", "prefixItems", "additionalProperties"];
const PART_SCHEMAS = ["allOf", "anyOf", "oneOf", "then", "else"];
const SCHEMA_MAPS = ["properties", "patternProperties", "$defs", "definitions"];

/**
 * Objects are closed when `root` is given. `whole` is false for a schema that describes only part of a value;
 * closing it would shut out the other parts.
 */
function modernise(node: unknown, root: object | undefined, whole: boolean): unknown {
  if (Array.isArray(node)) return node.map((item) => modernise(item, root, whole));
  if (!isRecord(node)) return node;
  const { nullable, ...schema } = withCurrentKeywords(node);
  for (const key of VALUE_SCHEMAS) schema[key] = modernise(schema[key], root, true);
  for (const key of PART_SCHEMAS) schema[key] = modernise(schema[key], root, false);
  for (const key of SCHEMA_MAPS) {
    const map = schema[key];
    if (!isRecord(map)) continue;
    const holdsValues = key.endsWith("roperties");
    schema[key] = Object.fromEntries(
      Object.entries(map).map(([name, item]) => [name, modernise(item, root, holdsValues)]),
    );
  }
  if (root && whole && schema.additionalProperties === undefined && listsProperties(schema, root, new Set()))
    schema.unevaluatedProperties ??= false;
  return nullable === true ? { anyOf: [schema, { type: "null" }] } : schema;
}

/** Rewrites what drafts 3 to 7, OpenAPI and Gemini spell in another way. */
function withCurrentKeywords(node: Record<string, unknown>): Record<string, unknown> {
  const { $schema: _draft, $async: _async, id: _id, ...schema } = node;
  if (Array.isArray(schema.items)) [schema.prefixItems, schema.items] = [schema.items, schema.additionalItems];
  if (typeof schema.type === "string") schema.type = schema.type.toLowerCase();
  if (!Array.isArray(schema.required)) delete schema.required;
  if (typeof schema.exclusiveMinimum === "boolean")
    schema.exclusiveMinimum = schema.exclusiveMinimum ? schema.minimum : undefined;
  if (typeof schema.exclusiveMaximum === "boolean")
    schema.exclusiveMaximum = schema.exclusiveMaximum ? schema.maximum : undefined;
  return schema;
}

function listsProperties(schema: unknown, root: object, seen: Set<unknown>): boolean {
  if (!isRecord(schema) || seen.has(schema)) return false;
  seen.add(schema);
  if (schema.properties !== undefined) return true;
  // A reference that cannot be followed here is taken to list some: closed is the safe side.
  const target = "$ref" in schema ? (followRef(root, schema.$ref) ?? { properties: {} }) : undefined;
  return [target, ...PART_SCHEMAS.flatMap((key) => schema[key])].some((part) => listsProperties(part, root, seen));
}

/** The part of a schema that a `$ref` such as `#/$defs/Address` points at. */
export function followRef(root: object, ref: unknown): unknown {
  if (typeof ref !== "string" || !/^#(?:\/|$)/.test(ref)) return undefined;
  return ref
    .split("/")
    .slice(1)
    .reduce<unknown>((at, key) => (isRecord(at) ? at[key] : undefined), root);
}
