import { isRecord, ownValue } from "../../core/json.js";
import type { Args } from "./workflow.js";

/** The value of an argument. Dots name a nested one, as in `message.to.address`; lists on the way are gathered. */
export function argumentAt(args: unknown, name: string): unknown {
  if (Array.isArray(args)) return args.flatMap((item) => argumentAt(item, name) ?? []);
  if (!isRecord(args)) return undefined;
  const dot = name.indexOf(".");
  if (dot === -1 || name in args) return ownValue(args, name);
  return argumentAt(ownValue(args, name.slice(0, dot)), name.slice(dot + 1));
}

/** A copy with one argument set. `shape` shows where lists stand, if the arguments lack that part. */
export function withArgument(args: unknown, name: string, value: unknown, shape?: unknown): Args {
  const whole = isRecord(args) ? args : {};
  const [key = "", ...rest] = name.split(".");
  if (name in whole || rest.length === 0) return { ...whole, [name]: value };
  const inner = ownValue(whole, key) ?? argumentAt(shape, key);
  if (!Array.isArray(inner))
    return { ...whole, [key]: withArgument(inner, rest.join("."), value, argumentAt(shape, key)) };
  return { ...whole, [key]: [value].flat().map((item) => withArgument(inner[0], rest.join("."), item)) };
}

/** The dotted names of everything that a value holds under `name`. */
export function nestedNames(value: unknown, name: string): string[] {
  const item = [value].flat()[0];
  return isRecord(item) ? Object.keys(item).flatMap((key) => nestedNames(item[key], `${name}.${key}`)) : [name];
}
