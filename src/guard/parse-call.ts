import { isRecord, type Json, type JsonObject, parseJson } from "../core/json.js";
import { textCacheFor } from "../core/text-cache.js";
import type { Policy, ToolRule } from "../policy/policy.js";
import type { Call, Proposal } from "./call.js";
import { deny, type Hold } from "./decision.js";

export const MAX_DEPTH = 32;
const UNLISTED_MAX_BYTES = 2 ** 16;
// No UTF-16 unit, and no number's share of its 24 characters, takes more than this in JSON.
const MAX_BYTES_PER_UNIT = 6;
const NO_ARGS: JsonObject = Object.freeze({});

class Malformed {
  constructor(readonly hold: Hold) {}
}

type Parsed = Pick<Call, "args" | "malformed">;

/** Copies and freezes the arguments, so that a getter, a proxy or a later write cannot change what was checked. */
export function parseCall(policy: Policy, { tool, args: proposed, definition }: Proposal): Call {
  const rule = policy.tools.get(tool);
  const { args, malformed } = rule && typeof proposed === "string" ? parseText(rule, proposed) : parse(rule, proposed);
  return { tool, args, rule, definition, malformed };
}

// One call's text comes back when it is approved and with its result. Nobody can change what they share.
const parseText = textCacheFor((rule: ToolRule, text) => parse(rule, text));

function parse(rule: ToolRule | undefined, proposed: unknown): Parsed {
  try {
    return { args: parseArguments(proposed, rule?.maxBytes ?? UNLISTED_MAX_BYTES), malformed: undefined };
  } catch (error) {
    const malformed = error instanceof Malformed ? error.hold : deny("invalid_json", "the arguments could not be read");
    return { args: NO_ARGS, malformed: Object.freeze(malformed) };
  }
}

function parseArguments(args: unknown, maxBytes: number): JsonObject {
  const tooLarge = (): Malformed => new Malformed(deny("too_large", `the proposal is over ${maxBytes} bytes`));
  if (typeof args === "string" && Buffer.byteLength(args) > maxBytes) throw tooLarge();
  // Providers send empty text for a tool that takes no arguments.
  const value = args === "" || args === undefined ? {} : typeof args === "string" ? parseJson(args) : args;
  if (!isRecord(value)) throw notJson("the arguments are not one JSON object");

  let units = 0;
  let values = 0;
  function copy(item: unknown, depth: number): Json {
    values += 1;
    if (typeof item === "string") units += item.length;
    if (units + values > maxBytes) throw tooLarge();
    if (typeof item === "string" && item.isWellFormed()) return item;
    // Parsing rounded it, so the tool would act on another id than the one proposed.
    if (Number.isInteger(item) && !Number.isSafeInteger(item))
      throw notJson("an integer is too large to keep its digits");
    if (item === null || typeof item === "boolean" || Number.isFinite(item)) return item as Json;
    if (depth >= MAX_DEPTH) throw new Malformed(deny("too_large", `the arguments nest over ${MAX_DEPTH} deep`));
    if (Array.isArray(item)) return Object.freeze(Array.from(item, (element) => copy(element, depth + 1)));
    if (!isPlainObject(item)) throw notJson("the arguments hold a value that JSON cannot");
    const object: Record<string, Json> = {};
    for (const key of Object.keys(item)) {
      if (key === "__proto__") throw notJson("the arguments hold a __proto__ key");
      const field = item[key];
      if (field !== undefined) object[copy(key, depth) as string] = copy(field, depth + 1);
    }
    return Object.freeze(object);
  }

  const parsed = copy(value, 0) as JsonObject;
  const mayBeOver = (units + 5 * values) * MAX_BYTES_PER_UNIT > maxBytes;
  if (mayBeOver && Buffer.byteLength(JSON.stringify(parsed)) > maxBytes) throw tooLarge();
  return parsed;
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function notJson(detail: string): Malformed {
  return new Malformed(deny("invalid_json", detail));
}
