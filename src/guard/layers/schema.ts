import type { Policy } from "../../policy/policy.js";
import { valuesAt } from "../argument-values.js";
import type { ListedCall } from "../call.js";
import { deny, type Hold } from "../decision.js";
import type { Snapshot } from "../snapshot.js";
import { definitionCheck } from "../tool-definition.js";

export const MAX_TARGET_VALUES = 1000;

/** The arguments must fit both the policy's schema and the tool's own. */
export function checkSchema(
  _policy: Policy,
  _snapshot: Snapshot,
  { rule, args, definition }: ListedCall,
): Hold | undefined {
  const broken = rule.checkArguments?.(args) ?? (definition && definitionCheck(definition)?.(args));
  if (broken) return deny("invalid_arguments", broken);
  const crowded = rule.targets.find(({ argument }) => valuesAt(args, argument).length > MAX_TARGET_VALUES);
  return crowded && deny("too_large", `${crowded.argument} has over ${MAX_TARGET_VALUES} values`);
}
