import { unescape as unescapeUrl } from "node:querystring";
import { parseJson } from "../../../core/json.js";
import { HTTP_ROUTE } from "../../workflow/tool-schema.js";
import type { Args, Tool } from "../../workflow/workflow.js";

/** `{name}` is one segment of a path, and `{name*}` any number of them. */
const PARAMETER = /\{([\w-]+)(\*?)\}/g;

/** The arguments that a request gives the tool, from its body, query and path, if it fits the tool's `http` route. */
export function matchRoute(tool: Tool, method: string, url: URL, body: Args): Args | undefined {
  const [, wanted, origin = "", path = ""] = HTTP_ROUTE.exec(tool.http ?? "") ?? [];
  if (method !== wanted || url.origin !== URL.parse(origin)?.origin) return undefined;
  const parameters = [...path.matchAll(PARAMETER)];
  const literals = path.replace(/\/$/, "").split(/\{[\w-]+\*?\}/);
  const pattern = literals
    .map((literal) => literal.replace(/\W/g, "\\$&"))
    .reduce((before, literal, index) => `${before}${parameters[index - 1]?.[2] ? "(.+?)" : "([^/]+)"}${literal}`);
  const found = new RegExp(`^${pattern}/?$`).exec(url.pathname);
  if (!found) return undefined;
  const inPath = parameters.map(([, name = ""], index) => [name, unescapeUrl(found[index + 1] ?? "")] as const);
  return { ...typed(tool, url.searchParams), ...body, ...typed(tool, inPath) };
}

/** A URL or a form holds only text, so the tool's schema says what was a number. A repeated name is a list. */
export function typed({ properties }: Tool, fields: Iterable<readonly [string, string]>): Args {
  const args = new Map<string, unknown>();
  for (const [name, text] of fields) {
    const type = properties[name]?.type;
    const value = (type === "number" || type === "integer" || type === "boolean" ? parseJson(text) : undefined) ?? text;
    args.set(name, args.has(name) || type === "array" ? [args.get(name) ?? [], value].flat() : value);
  }
  return Object.fromEntries(args);
}
