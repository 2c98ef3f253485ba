import type { JsonObject } from "../core/json.js";
import { weakCache } from "../core/weak-cache.js";
import type { ToolRule } from "../policy/policy.js";
import type { ListedCall } from "./call.js";

export type RuledArguments = Pick<ListedCall, "rule" | "args">;

/** Remembers a pure function of a call's rule and its frozen arguments, which calls with the same text share. */
export function callCache<Value>(compute: (call: RuledArguments) => Value): (call: RuledArguments) => Value {
  const cacheOf = weakCache((rule: ToolRule) => weakCache((args: JsonObject) => compute({ rule, args })));
  return ({ rule, args }) => cacheOf(rule)(args);
}
