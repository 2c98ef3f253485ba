import { asText, isRecord, ownValue, textsIn } from "../../core/json.js";
import { textCache } from "../../core/text-cache.js";

const PLACEHOLDER = /\{\{\s*([^{}\s]+)\s*\}\}/g;
const ONLY_PLACEHOLDER = /^\{\{\s*([^{}\s]+)\s*\}\}$/;

/** The value of a reference such as `["ticket", "from"]`, or `undefined` to leave the placeholder as it is. */
export type Lookup = (reference: readonly string[]) => unknown;

/** A copy with each `{{a.b[0]}}` filled in. A placeholder that is the whole text keeps its value's type. */
export function fill(value: unknown, lookup: Lookup): unknown {
  if (typeof value === "string") return value.includes("{{") ? fillText(value, lookup) : value;
  if (Array.isArray(value)) return value.map((item) => fill(item, lookup));
  if (!isRecord(value)) return value;
  const filled = { ...value };
  for (const key of Object.keys(filled)) filled[key] = fill(filled[key], lookup);
  return filled;
}

export function referencesIn(value: unknown): (readonly string[])[] {
  return textsIn(value).flatMap((text) => [...text.matchAll(PLACEHOLDER)].map((match) => parse(match[1] ?? "")));
}

/** The assets whose canary a value holds. */
export function assetsIn(value: unknown): string[] {
  return referencesIn(value).flatMap(([root, asset]) => (root === "canary" ? [asset ?? ""] : []));
}

export function valueAt(value: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce(ownValue, value);
}

function fillText(text: string, lookup: Lookup): unknown {
  const only = ONLY_PLACEHOLDER.exec(text)?.[1];
  if (only) return lookup(parse(only)) ?? text;
  return text.replace(PLACEHOLDER, (placeholder, reference: string) => asText(lookup(parse(reference)) ?? placeholder));
}

const parse = textCache((reference): readonly string[] => reference.split(/[.[\]]/).filter((key) => key !== ""));
