import type { Policy, ToolRule } from "../../policy/policy.js";
import { valueKey } from "../../policy/values/value-key.js";
import { valuesAt } from "../argument-values.js";
import type { ListedCall } from "../call.js";
import { confirm, type Decision, deny, type Hold } from "../decision.js";
import type { Scope } from "../session/grant.js";
import type { Snapshot } from "../snapshot.js";

export function checkApproval(_policy: Policy, { session }: Snapshot, call: ListedCall): Hold | undefined {
  const { rule } = call;
  if (rule.confirm === "always") return confirm("confirm_always", "the policy asks before every call");
  if (rule.needsNoPerson?.({ args: call.args, principal: session.principal, tenant: session.tenant }) === false) {
    return confirm("confirm_if", "the confirmIf condition holds");
  }
  if (rule.confirm === "unknown" || !session.label.tainted) return undefined;
  if (rule.confirmByDefault && grantCovers(session.scope, call)) return undefined;
  return confirm("confirm_tainted", "the session has read untrusted content");
}

/** The host named the tool and every value it acts on, and bounded a payment's amount. */
function grantCovers(scope: Scope, { rule, args }: ListedCall): boolean {
  if (!Object.hasOwn(scope.covers, rule.name)) return false;
  if (rule.sink === "payment" && scope.covers[rule.name]?.length === 0) return false;
  const slots = [...rule.targets.map(({ argument, kind }) => [argument, kind] as const), ...rule.resources];
  const keys = slots.flatMap(([argument, kind]) => valuesAt(args, argument).map((value) => valueKey(kind, value)));
  return keys.length > 0 && keys.every((key) => key !== undefined && key in scope.known);
}

/** What a question becomes, given the policy and a person's answer. No answer lifts a refusal. */
export function withAnswer(hold: Hold, rule: ToolRule, { answer }: Snapshot): Decision {
  if (hold.kind === "deny") return hold;
  if (rule.onConfirm === "deny") return { ...hold, kind: "deny" };
  if (answer === "denied") return deny("approval_denied", "a person declined this call");
  return answer === "approved" ? { kind: "allow", reason: "approved", layer: "approval" } : hold;
}
