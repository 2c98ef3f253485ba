import { jsonExcess, MAX_JSON_CONTAINERS } from "./json-excess.js";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What a value holds under a key that comes from outside. `constructor` and its like are not found on every object. */
export function ownValue(value: unknown, key: PropertyKey): unknown {
  return Object.hasOwn(value ?? {}, key) ? (value as Record<PropertyKey, unknown>)[key] : undefined;
}

const JSON_START = /^\s*(?:[[{"\d-]|true|false|null)/;

/** The parsed value, or `undefined` when the text is not JSON or would take too much memory. */
export function parseJson(text: string): unknown {
  // Most text is prose, and an exception costs more than a whole decision.
  if (!JSON_START.test(text)) return undefined;
  // A shorter text cannot hold enough brackets to fill the memory.
  if (text.length > 2 * MAX_JSON_CONTAINERS && jsonExcess(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Text as it is; anything else as JSON. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** Every string and number in a value, object keys included. */
export function textsIn(value: unknown): string[] {
  const texts: string[] = [];
  // No recursion: an attacker can nest a result deeper than the call stack.
  const waiting = [value];
  while (waiting.length > 0) {
    const item = waiting.pop();
    if (typeof item === "string" || typeof item === "number") texts.push(String(item));
    else if (Array.isArray(item)) for (const element of item) waiting.push(element);
    else if (isRecord(item)) for (const key of Object.keys(item)) waiting.push(key, item[key]);
  }
  return texts.reverse();
}
