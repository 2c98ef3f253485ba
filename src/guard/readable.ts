const PLAIN_DEPTH = 32;
/** Below this, a value is left to JSON itself, which needs less of the stack. */
const COPIED_DEPTH = 256;
const utf8 = new TextDecoder();

/**
 * A tool's result as JSON data; itself, if it is that already. JSON alone would throw on a BigInt and make `{}` of a
 * Map or an Error, which would pass for an empty result while the host shows the model what it holds.
 */
export function readable(result: unknown): unknown {
  return isPlainData(result, 0) ? result : copy(result, []);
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

/** `Headers` is named only here, since that loads Node's whole fetch. */
function isList(value: object): boolean {
  return !isPlain(value) && [Map, Set, Headers, URLSearchParams].some((type) => value instanceof type);
}

function copy(given: unknown, ancestors: readonly unknown[]): unknown {
  if (given instanceof Uint8Array || given instanceof ArrayBuffer) return utf8.decode(given);
  const toJSON = typeof given === "object" && (given as { toJSON?: unknown } | null)?.toJSON;
  const value: unknown = typeof toJSON === "function" ? toJSON.call(given) : given;
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return typeof value === "function" ? undefined : value;
  if (ancestors.includes(given)) return "[Circular]";
  if (ancestors.length > COPIED_DEPTH) return JSON.parse(JSON.stringify(value));

  const path = [...ancestors, given];
  if (Array.isArray(value) || isList(value)) return Array.from(value as Iterable<unknown>, (item) => copy(item, path));
  const fields = Object.entries(
    value instanceof Error ? { ...value, message: value.message, cause: value.cause } : value,
  );
  // What a stream or a class with private fields holds cannot be read, and is not nothing.
  if (fields.length === 0 && !isPlain(value)) return Object.prototype.toString.call(value);
  return Object.fromEntries(fields.map(([key, field]) => [key, copy(field, path)]));
}
