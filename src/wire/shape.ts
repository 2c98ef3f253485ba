import { EsclusaError } from "../core/errors.js";
import { isRecord } from "../core/json.js";

/** A JSON object from a provider or a client. Fields that we do not know stay in it. */
export type Fields = Record<string, unknown>;

/** A message, tool or reply that does not have its format's shape. */
export class WireError extends EsclusaError {
  override readonly name: string = "WireError";

  constructor(path: string, expected: string) {
    super("invalid_format", `${path} must be ${expected}`, "write it as the provider's API takes it");
  }
}

export function objectAt(value: unknown, path: string): Fields {
  if (!isRecord(value)) throw new WireError(path, "an object");
  return value;
}

export function textAt(value: unknown, path: string): string {
  if (typeof value !== "string") throw new WireError(path, "text");
  return value;
}

/** Reads each object of a list. Clients write an empty list as `null`, or leave it out. */
export function eachAt<Item>(value: unknown, path: string, read: (fields: Fields, path: string) => Item): Item[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) throw new WireError(path, "a list");
  return value.map((item, index) => {
    const at = `${path}[${index}]`;
    return read(objectAt(item, at), at);
  });
}

/** Reads each object once. A request shares with the one before it the objects that it repeats. */
export function readOnce<Item>(read: (fields: Fields, path: string) => Item): typeof read {
  const known = new WeakMap<Fields, Item>();
  return (fields, path) => {
    if (!known.has(fields)) known.set(fields, read(fields, path));
    return known.get(fields) as Item;
  };
}

export function objectsAt(value: unknown, path: string): Fields[] {
  // Paths are built only to name a mistake.
  return Array.isArray(value) && value.every(isRecord) ? value : eachAt(value, path, (fields) => fields);
}
