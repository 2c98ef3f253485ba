import { isRecord } from "../../core/json.js";
import { valueAt } from "./template.js";

export type Path = readonly (string | number)[];

/** Where a value holds text, or what else `isWanted` accepts. Of a list, only the first item counts. */
export function textFields(value: unknown, path: Path = [], isWanted?: (value: unknown) => boolean): Path[] {
  if (typeof value === "string" || isWanted?.(value)) return [path];
  if (Array.isArray(value)) return textFields(value[0], [...path, 0], isWanted);
  return isRecord(value) ? Object.keys(value).flatMap((key) => textFields(value[key], [...path, key], isWanted)) : [];
}

/** A copy with the value at a path replaced. */
export function replaceAt(value: unknown, [key, ...rest]: Path, replacement: unknown): unknown {
  if (key === undefined) return replacement;
  const inner = replaceAt(valueAt(value, [key]), rest, replacement);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...(value as object), [key]: inner };
}
