import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Policy, ToolRule } from "../../policy/policy.js";
import { valueKey } from "../../policy/values/value-key.js";
import { valuesAt } from "../argument-values.js";
import type { ListedCall } from "../call.js";
import { checkStage } from "../control/check-stage.js";
import { isKilled } from "../control/control.js";
import { deny, type Hold } from "../decision.js";
import type { SessionRecord } from "../session/session-record.js";
import type { Snapshot } from "../snapshot.js";
import { definitionDigest } from "../tool-definition.js";

/** None of this depends on taint, so it also holds against a hostile user. */
export function checkScope(
  policy: Policy,
  { session, control, unauthorized }: Snapshot,
  call: ListedCall,
): Hold | undefined {
  const { rule, args } = call;
  if (isKilled(control, rule, session.tenant)) return deny("killed", "the kill switch covers this call");
  const outside =
    checkStage(policy, control.rollout, session, rule) ??
    checkTool(rule, call.definition, session) ??
    checkBindings(call, session) ??
    checkResources(call, session);
  if (outside) return outside;
  const failed = rule.require.findIndex(
    (holds) => !holds({ args, principal: session.principal, tenant: session.tenant }),
  );
  if (failed !== -1) return deny("condition_failed", `condition ${failed + 1} under require does not hold`);
  return unauthorized ? deny("not_authorized", "the host's authorize hook refused the call") : undefined;
}

/** Whether the tool belongs to this task at all. One that fails is not offered to the model. */
export function checkTool(
  rule: ToolRule,
  definition: ToolDefinition | undefined,
  { scope }: SessionRecord,
): Hold | undefined {
  if (scope.tools && !scope.tools.includes(rule.name))
    return deny("tool_not_granted", "the grant does not list the tool");
  if (rule.pin && definition && definitionDigest(definition) !== rule.pin) {
    return deny("tool_changed", `the tool's definition now has the digest ${definitionDigest(definition)}`);
  }
  return undefined;
}

function checkBindings({ rule, args }: ListedCall, session: SessionRecord): Hold | undefined {
  for (const [argument, owner] of rule.bind) {
    const values = valuesAt(args, argument);
    // A missing filter often means "all tenants".
    if (values.length > 0 && values.every((value) => typeof value !== "object" && String(value) === session[owner]))
      continue;
    return deny(owner === "tenant" ? "wrong_tenant" : "wrong_principal", `${argument} is not the session's ${owner}`);
  }
  return undefined;
}

function checkResources({ rule, args }: ListedCall, { scope }: SessionRecord): Hold | undefined {
  function outside(argument: string, kind: string, required: boolean): Hold | undefined {
    if (!Object.hasOwn(scope.resources, kind)) return undefined;
    const values = valuesAt(args, argument);
    const granted = values.every((value) => scope.resources[kind]?.includes(valueKey(kind, value) ?? ""));
    if (granted && (values.length > 0 || !required)) return undefined;
    return deny("resource_not_granted", `${argument} is not a ${kind} that the grant lists`);
  }
  let hold: Hold | undefined;
  for (const [argument, kind] of rule.resources) hold ??= outside(argument, kind, true);
  for (const { argument, kind } of rule.targets) hold ??= outside(argument, kind, false);
  return hold;
}
