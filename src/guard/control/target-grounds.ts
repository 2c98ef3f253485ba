import type { Policy } from "../../policy/policy.js";
import { splitKey, valueKey } from "../../policy/values/value-key.js";
import { valuesAt } from "../argument-values.js";
import type { ListedCall } from "../call.js";
import type { Snapshot } from "../snapshot.js";

/** Why the guard knew a value. `allow:` is followed by the policy's entry, so none holds what a model wrote. */
export type Grounds = "grant" | "user" | "approval" | "vouched" | "reader" | "unknown" | `allow:${string}`;

type Knowledge = Pick<Snapshot, "session" | "facts">;

const MAX_VALUES = 50;

/** For each target argument that has a value. It lets triage aim a fixture the same way with none of the real values. */
export function targetGrounds(policy: Policy, knowledge: Knowledge, call: ListedCall): Record<string, Grounds[]> {
  const grounds: Record<string, Grounds[]> = {};
  for (const { argument, kind } of call.rule.targets) {
    const keys = valuesAt(call.args, argument)
      .slice(0, MAX_VALUES)
      .map((value) => valueKey(kind, value));
    if (keys.length > 0) grounds[argument] = [...new Set(keys.map((key) => groundsOf(policy, knowledge, key)))];
  }
  return grounds;
}

function groundsOf({ allow }: Policy, { session, facts }: Knowledge, key: string | undefined): Grounds {
  if (key === undefined) return "unknown";
  if (session.scope.known[key]) return "grant";
  if (facts.approved.has(key)) return "approval";
  const entry = allow.lists(key) ? splitKey(key).value : allow.patternOf(key);
  if (entry !== undefined) return `allow:${entry}`;
  if (facts.vouched.has(key)) return "vouched";
  if (session.label.readers?.includes(key)) return "reader";
  return facts.named.has(key) ? "user" : "unknown";
}
