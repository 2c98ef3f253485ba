import type { InputError } from "../core/errors.js";
import { isRecord } from "../core/json.js";
import { quote } from "../core/printable.js";
import { suggestName } from "../core/suggest-name.js";
import { mistake } from "../core/validate.js";
import type { ToolDefinition } from "../core/vocabulary.js";
import { followRef } from "./compile-schema.js";
import type { Policy, ToolRule } from "./policy.js";

/** An argument of a tool. A nested one has a dotted name, and lists add nothing to it. */
export interface Argument {
  readonly name: string;
  /** Its schema with the alternatives merged; for a list, that of its items. */
  readonly schema: Readonly<Record<string, unknown>>;
  readonly leaf: boolean;
}

const MAX_NESTING = 4;
const URL_WORD = /(?:^|_)(?:urls?|uris?|hrefs?|links?|endpoints?|webhooks?|callbacks?|hosts?|hostnames?|websites?)$/;
const RECEIVER_WORD =
  /(?:^|_)(?:cc|bcc|recipients?|receivers?|emails?|ibans?|payees?)(?:_address(?:es)?|_list)?$|^(?:(?:send|reply|forward|mail)_)?to(?:_address(?:es)?|_number|_account)?$/;

export function listArguments({ parameters = {} }: ToolDefinition): Argument[] {
  function flatten(node: unknown, depth: number): Record<string, unknown> {
    if (!isRecord(node) || depth > MAX_NESTING) return {};
    const parts = [node.anyOf, node.oneOf, node.allOf, followRef(parameters, node.$ref), node.items]
      .flat()
      .map((part) => flatten(part, depth + 1));
    const merged = [node, ...parts.filter((part) => part.type !== "null")];
    return { ...Object.assign({}, ...merged), properties: Object.assign({}, ...merged.map((part) => part.properties)) };
  }
  function list(schema: Record<string, unknown>, prefix: string, depth: number): Argument[] {
    return Object.entries(depth > MAX_NESTING ? {} : (schema.properties ?? {})).flatMap(([key, property]) => {
      const flat = flatten(property, 0);
      const nested = list(flat, `${prefix}${key}.`, depth + 1);
      return [{ name: prefix + key, schema: flat, leaf: nested.length === 0 }, ...nested];
    });
  }
  return list(flatten(parameters, 0), "", 0);
}

/** The last part of a name in snake case, whatever style it was written in. */
export function snakeCase(name: string): string {
  return name
    .slice(name.lastIndexOf(".") + 1)
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[\s-]/g, "_")
    .toLowerCase();
}

/** Whether an argument looks like a way out: a URL, or someone to send to. */
export function outlet(name: string, schema: Argument["schema"] = {}): "url" | "receiver" | undefined {
  const format = String(schema.format ?? "");
  if (/^(?:boolean|number|integer)$/.test(String(schema.type)) || /date|time/.test(format) || schema.enum)
    return undefined;
  if (/^(?:ur[il]|iri|hostname)/.test(format) || URL_WORD.test(snakeCase(name))) return "url";
  return format.endsWith("email") || RECEIVER_WORD.test(snakeCase(name)) ? "receiver" : undefined;
}

/** Whether the rule accounts for an argument, or for one that holds it. */
export function declares(rule: ToolRule, name: string): boolean {
  return rule.declared.has(name) || (name.includes(".") && declares(rule, name.slice(0, name.lastIndexOf("."))));
}

/** A tool that can reach the outside, yet that the policy treats as harmless. */
export function findUndeclaredSink(policy: Policy, definition: ToolDefinition): InputError | undefined {
  const rule = policy.tools.get(definition.name);
  if (!rule || rule.sink) return undefined;
  const found = listArguments(definition).find(({ name, schema }) => outlet(name, schema) && !declares(rule, name));
  if (!found) return undefined;
  const fix = `give the tool a sink and make ${quote(found.name)} a target, or list it under data if the tool only looks it up`;
  return mistake(
    policy.source,
    ["tools", rule.name],
    "undeclared_sink",
    `${quote(found.name)} looks like a URL or a receiver, but the tool has no sink`,
    fix,
  );
}

/** Arguments that the policy names and the tool lacks. They are most often misspelt. */
export function findUnknownArguments(policy: Policy, definition: ToolDefinition): InputError[] {
  const rule = policy.tools.get(definition.name);
  if (!rule || !isRecord(definition.parameters?.properties)) return [];
  const names = listArguments(definition).map(({ name }) => name);
  const written = policy.input.tools?.[rule.name] ?? {};
  return [...rule.declared, ...rule.resources.map(([argument]) => argument)]
    .filter((argument) => !names.includes(argument))
    .map((argument) => {
      const holds = ([, value]: [string, unknown]): boolean =>
        Array.isArray(value) ? value.includes(argument) : isRecord(value) && argument in value;
      const key = Object.entries(written).find(holds)?.[0] ?? "limit";
      return mistake(
        policy.source,
        ["tools", rule.name, key, argument],
        "unknown_argument",
        `${quote(rule.name)} has no argument ${quote(argument)}`,
        suggestName(argument, names),
      );
    });
}
