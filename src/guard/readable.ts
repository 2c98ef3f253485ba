import { isRecord } from "../core/json.js";

const PLAIN_DEPTH = 32;
const utf8 = new TextDecoder();

/**
 * A tool's result as JSON data; itself, if it is that already. JSON alone would throw on a BigInt and make `{}` of a
 * Map or an Error, which would pass for an empty result while the host shows the model what it holds.
 */
export function readable(result: unknown): unknown {
  return isPlainData(result, 0) ? result : copy(result);
}

/** The limit on depth also ends a cycle. */
function isPlainData(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "bigint" && typeof value !== "function";
  if (!isPlain(value) || depth > PLAIN_DEPTH || "toJSON" in value) return false;
  return Object.values(value).every((item) => isPlainData(item, depth + 1));
}

function isPlain(value: object): boolean {
  return Array.isArray(value) || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
}

function copy(given: unknown): unknown {
  if (given instanceof Uint8Array || given instanceof ArrayBuffer) return utf8.decode(given);
  const value = isRecord(given) && typeof given.toJSON === "function" ? given.toJSON() : given;
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return typeof value === "function" ? undefined : value;
  if (value instanceof Error) return copy({ ...value, toJSON: undefined, message: value.message, cause: value.cause });
  if ([Array, Map, Set, Headers, URLSearchParams].some((type) => value instanceof type))
    return Array.from(value as Iterable<unknown>, copy);
  const fields = Object.entries(value);
  // What a stream or a class with private fields holds cannot be read, and is not nothing.
  if (fields.length === 0 && !isPlain(value)) return Object.prototype.toString.call(value);
  return Object.fromEntries(fields.map(([key, field]) => [key, copy(field)]));
}
