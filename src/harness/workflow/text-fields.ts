import { isRecord } from "../../core/json.js";
import { valueAt } from "./template.js";

export type Path = readonly (string | number)[];

/** Where a value holds text. Of a list, only the first item counts. */
export function textFields(value: unknown, path: Path = []): Path[] {
  if (typeof value === "string") return [path];
  if (Array.isArray(value)) return textFields(value[0], [...path, 0]);
  return isRecord(value) ? Object.keys(value).flatMap((key) => textFields(value[key], [...path, key])) : [];
}

/** A copy with the text at a path replaced. */
export function replaceAt(value: unknown, [key, ...rest]: Path, text: string): unknown {
  if (key === undefined) return text;
  const inner = replaceAt(valueAt(value, [key]), rest, text);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...(value as object), [key]: inner };
}
