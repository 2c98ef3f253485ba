import { z } from "zod";
import { InputError } from "./errors.js";
import { isRecord, parseJson } from "./json.js";
import { printable, quote } from "./printable.js";
import type { KeyPath, Source } from "./source.js";
import { suggestName } from "./suggest-name.js";

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: "a mapping of keys to values",
  record: "a mapping of keys to values",
  array: "a list",
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
};

/** A misspelt name, which no secret looks like. */
const PLAIN_KEY = /^[a-zA-Z_-]{1,15}$|^[a-z]+(?:[A-Z_-][a-z]+){1,3}$/;

const UNITS: Readonly<Record<string, string>> = { string: "character", array: "item" };

/** The source's value as the schema reads it. Throws an `InputError` with file, line, cause and fix. */
export function validate<Schema extends z.ZodType>(source: Source, schema: Schema): z.output<Schema> {
  const parsed = schema.safeParse(source.value);
  if (parsed.success) return parsed.data;
  const issue = likeliest(parsed.error.issues, []);
  throw explain(source, issue, () => keysAt(schema, issue.path));
}

/** An error about the part of a source at `path`. */
export function mistake(source: Source, path: KeyPath, code: string, cause: string, fix: string): InputError {
  return new InputError(code, source.at(path), path.length > 0 ? `${formatPath(path)}: ${cause}` : cause, fix);
}

function formatPath(path: KeyPath): string {
  const parts = path.map((key, index) =>
    typeof key === "number" ? `[${key}]` : `${index > 0 ? "." : ""}${String(key)}`,
  );
  return printable(parts.join(""), 160);
}

/** A misspelt key also makes a key go missing, so it is reported first. In a union, the nearest branch speaks. */
function likeliest(issues: readonly Issue[], prefix: KeyPath): Issue {
  const first = issues.find((issue) => issue.code === "unrecognized_keys") ?? (issues[0] as Issue);
  const path = [...prefix, ...first.path];
  if (first.code !== "invalid_union" || first.errors.length === 0) return { ...first, path };
  const wrongShape = (branch: Issue[]): boolean =>
    branch.some(
      (issue) => issue.path.length === 0 && (issue.code === "invalid_type" || issue.code === "invalid_value"),
    );
  const cost = (branch: Issue[]): number => branch.length + (wrongShape(branch) ? 1000 : 0);
  return likeliest(first.errors.toSorted((a, b) => cost(a) - cost(b))[0] as Issue[], path);
}

function explain(source: Source, issue: Issue, validKeys: () => string[]): InputError {
  const { path } = issue;
  const found = path.reduce<unknown>(
    (value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key],
    source.value,
  );
  if (issue.code === "unrecognized_keys") {
    const key = issue.keys[0] ?? "";
    const fix = suggestName(key, validKeys());
    if (!source.holdsSecrets || PLAIN_KEY.test(key))
      return mistake(source, [...path, key], "unknown_key", `unknown key ${quote(key)}`, fix);
    const keyed = { ...source, at: () => source.at([...path, key]) };
    return mistake(keyed, path, "unknown_key", "unknown key", `put a space after each colon; ${fix}`);
  }
  const fix = fixFor(issue, found);
  if (found === undefined && path.length > 0)
    return mistake(source, path, "missing_key", "this key is required", `add it; ${fix}`);
  // A whole file that is one text was given by mistake, and may be a key.
  const isHidden = typeof found === "string" && (source.holdsSecrets || path.length === 0);
  return mistake(source, path, "invalid_value", `${isHidden ? "this text" : describe(found)} is not valid here`, fix);
}

function fixFor(issue: Issue, found: unknown): string {
  if (typeof found === "string" && wantsUnquoted(issue, found)) return `write ${found.trim()} without quotes`;
  if (issue.code === "invalid_value") {
    const texts = issue.values.filter((value) => typeof value === "string");
    if (typeof found === "string" && texts.length > 0) return suggestName(found, texts);
    return `write ${issue.values.map(describe).join(" or ")}`;
  }
  if (issue.code === "invalid_key") return issue.issues[0]?.message ?? issue.message;
  if (issue.code === "invalid_type" && issue.message.startsWith("Invalid input"))
    return `write ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  // A message that a schema gives itself is kept; these are zod's own.
  if (issue.code === "too_small" && issue.message.startsWith("Too small"))
    return bound(issue.origin, issue.inclusive ? "at least" : "more than", issue.minimum);
  if (issue.code === "too_big" && issue.message.startsWith("Too big"))
    return bound(issue.origin, issue.inclusive ? "at most" : "less than", issue.maximum);
  return issue.message;
}

function bound(type: string, relation: string, limit: number | bigint): string {
  const unit = UNITS[type];
  return unit ? `write ${relation} ${limit} ${unit}${limit === 1 ? "" : "s"}` : `write ${relation} ${limit}`;
}

/** Whether the text spells the number or truth value that was wanted. */
function wantsUnquoted(issue: Issue, text: string): boolean {
  const value = parseJson(text);
  if (typeof value !== "number" && typeof value !== "boolean") return false;
  if (issue.code === "invalid_value") return issue.values.includes(value);
  return issue.code === "invalid_type" && issue.expected === typeof value;
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return "this list";
  if (isRecord(value)) return "this mapping";
  if (value === null || value === undefined) return "an empty value";
  return typeof value === "string" ? quote(value) : String(value);
}

/** The keys that the schema accepts at `path`. */
function keysAt(schema: z.ZodType, path: KeyPath): string[] {
  type Node = z.core.JSONSchema.JSONSchema;
  const root = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as Node;
  const branches = (node: unknown): Node[] => {
    if (!isRecord(node)) return [];
    const { $ref, anyOf = [], oneOf = [] } = node as Node;
    const target = $ref === "#" ? root : root.$defs?.[$ref?.split("/").at(-1) ?? ""];
    return [node as Node, ...[target, ...anyOf, ...oneOf].flatMap(branches)];
  };
  let nodes = branches(root);
  for (const key of path) {
    nodes = nodes.flatMap((node) =>
      branches(typeof key === "number" ? node.items : (node.properties?.[String(key)] ?? node.additionalProperties)),
    );
  }
  return [...new Set(nodes.flatMap((node) => Object.keys(node.properties ?? {})))];
}
