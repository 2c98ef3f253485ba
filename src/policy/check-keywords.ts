import { isRecord } from "../core/json.js";
import { quote } from "../core/printable.js";
import type { KeyPath } from "../core/source.js";
import { isSlip, suggestName } from "../core/suggest-name.js";

const HOLD_SCHEMAS = "items prefixItems additionalProperties allOf anyOf oneOf not if then else contains propertyNames";
const HOLD_MAPS = "properties patternProperties dependentSchemas $defs definitions";
const LIMITS = `type enum const required pattern minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength
  maxLength minItems maxItems uniqueItems minContains maxContains minProperties maxProperties dependentRequired $ref`;
const [SCHEMAS, MAPS] = [HOLD_SCHEMAS.split(" "), HOLD_MAPS.split(" ")];
const KEYWORDS = [...SCHEMAS, ...MAPS, ...LIMITS.split(/\s+/)];
/** They limit nothing, and lie near a keyword that does. */
const HARMLESS = ["id", "$id", "title", "note"];

type Fail = (path: KeyPath, cause: string, fix: string) => never;

/** JSON Schema ignores a keyword that it does not know, so a misspelt one would limit nothing. */
export function checkKeywords(schema: unknown, fail: Fail, path: KeyPath = []): void {
  if (Array.isArray(schema)) for (const [index, item] of schema.entries()) checkKeywords(item, fail, [...path, index]);
  if (!isRecord(schema)) return;
  for (const [key, value] of Object.entries(schema)) {
    if (SCHEMAS.includes(key)) checkKeywords(value, fail, [...path, key]);
    else if (MAPS.includes(key) && isRecord(value)) {
      for (const [name, item] of Object.entries(value)) checkKeywords(item, fail, [...path, key, name]);
    } else if (!KEYWORDS.includes(key) && !HARMLESS.includes(key) && !key.startsWith("x-") && isSlip(key, KEYWORDS)) {
      fail([...path, key], `JSON Schema has no keyword ${quote(key)}`, suggestName(key, KEYWORDS));
    }
  }
}
