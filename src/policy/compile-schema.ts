import { Ajv2020, type ErrorObject } from "ajv/dist/2020.js";
import { boundedCache } from "../core/bounded-cache.js";
import { isRecord } from "../core/json.js";

/** Returns the rule that a value breaks, or `undefined`. The text comes from the schema, never from the value. */
export type SchemaCheck = (value: unknown) => string | undefined;

const compileText = boundedCache(2000, (text): SchemaCheck => {
  // One instance a schema, so that an `$id` in one tool cannot collide with, or stand in for, another's.
  const ajv = new Ajv2020({
    strict: false,
    validateFormats: false,
    validateSchema: false,
    meta: false,
    unicodeRegExp: false,
    ownProperties: true,
    logger: false,
  });
  const validate = ajv.compile(JSON.parse(text));
  return (value) => (validate(value) ? undefined : describe(validate.errors?.[0]));
});

function describe(error: ErrorObject | undefined): string {
  return `${error?.schemaPath} ${error?.message}`;
}

/** Compiles a JSON Schema of any common draft. With `closed`, an object that lists its properties takes no other. */
export function compileSchema(schema: Readonly<Record<string, unknown>>, { closed = false } = {}): SchemaCheck {
  return compileText(JSON.stringify(modernise(schema, closed, true)));
}

const VALUE_SCHEMAS = ["items", "prefixItems", "additionalProperties"];
const PART_SCHEMAS = ["allOf", "anyOf", "oneOf", "then", "else"];
const SCHEMA_MAPS = ["properties", "patternProperties", "$defs", "definitions"];

/** `whole` is false for a schema that describes only part of a value; closing it would shut out the other parts. */
function modernise(node: unknown, closed: boolean, whole: boolean): unknown {
  if (Array.isArray(node)) return node.map((item) => modernise(item, closed, whole));
  if (!isRecord(node)) return node;
  const { $schema: _draft, $async: _async, ...schema } = node;
  if (Array.isArray(schema.items)) [schema.prefixItems, schema.items] = [schema.items, schema.additionalItems];
  if (schema.type === undefined) delete schema.nullable;
  for (const key of VALUE_SCHEMAS) schema[key] = modernise(schema[key], closed, true);
  for (const key of PART_SCHEMAS) schema[key] = modernise(schema[key], closed, false);
  for (const key of SCHEMA_MAPS) {
    const map = schema[key];
    if (!isRecord(map)) continue;
    const holdsValues = key.endsWith("roperties");
    schema[key] = Object.fromEntries(
      Object.entries(map).map(([name, item]) => [name, modernise(item, closed, holdsValues)]),
    );
  }
  if (closed && whole && schema.additionalProperties === undefined && listsProperties(schema))
    schema.unevaluatedProperties ??= false;
  return schema;
}

function listsProperties(schema: unknown): boolean {
  if (!isRecord(schema)) return false;
  return (
    "$ref" in schema ||
    schema.properties !== undefined ||
    PART_SCHEMAS.flatMap((key) => schema[key]).some(listsProperties)
  );
}
