import { parse } from "yaml";
import type { ResultRule } from "../../policy/policy.js";
import type { LabelOptions } from "./options.js";

const MAX_YAML_LENGTH = 2 ** 20;

/**
 * What the policy's JSONPaths read: a YAML result parsed, or else the text, which the guard reads as JSON if it is.
 * YAML is never guessed. In text that an app formatted itself, a line break in an attacker's field would make a field.
 */
export function readResult(text: string, rule: ResultRule | undefined, { toolResults }: LabelOptions): unknown {
  const hasPaths = rule && (rule.vouches.length > 0 || rule.readers || rule.tenant);
  // Python's repr of a dict or list looks like YAML, but escapes quotes in a way that lets a string break out.
  if (toolResults !== "yaml" || !hasPaths || text.length > MAX_YAML_LENGTH || /^\s*[[{]/.test(text)) return text;
  try {
    const value: unknown = parse(text, { logLevel: "error" });
    // The round trip refuses an alias that points at its own ancestor.
    return typeof value === "object" && value !== null ? JSON.parse(JSON.stringify(value)) : text;
  } catch {
    return text;
  }
}
