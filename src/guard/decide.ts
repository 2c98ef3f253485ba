import { messageOf } from "../core/errors.js";
import type { Layer } from "../core/vocabulary.js";
import type { Policy } from "../policy/policy.js";
import type { Call, ListedCall } from "./call.js";
import { ALLOW, type Decision, deny, type Hold } from "./decision.js";
import { checkApproval, withAnswer } from "./layers/approval.js";
import { checkBudget } from "./layers/budget.js";
import { checkCredential } from "./layers/credentials.js";
import { checkFlow } from "./layers/flow.js";
import { checkSchema } from "./layers/schema.js";
import { checkScope } from "./layers/scope.js";
import { checkScreen } from "./layers/screen.js";
import type { Snapshot } from "./snapshot.js";

type Check = (policy: Policy, snapshot: Snapshot, call: ListedCall) => Hold | undefined;

// Layers that refuse come before layers that ask, so nobody is asked about a call that cannot run.
const CHECKS: readonly (readonly [Layer, Check])[] = [
  ["schema", checkSchema],
  ["scope", checkScope],
  ["budget", checkBudget],
  ["credentials", checkCredential],
  ["flow", checkFlow],
  ["approval", checkApproval],
  ["screen", checkScreen],
];

/** The one decision function. It reads no store, clock or network, and it never throws. */
export function decide(policy: Policy, snapshot: Snapshot, call: Call): Decision {
  if (!call.rule && !snapshot.without?.has("scope"))
    return deny("tool_not_listed", "the policy does not list the tool");
  // No layer can be switched off so far that arguments which were never parsed would run.
  if (call.malformed) return call.malformed;
  if (!call.rule) return ALLOW;
  try {
    for (const [layer, check] of CHECKS) {
      const hold = snapshot.without?.has(layer) ? undefined : check(policy, snapshot, call as ListedCall);
      if (hold) return withAnswer(hold, call.rule, snapshot);
    }
    return ALLOW;
  } catch (error) {
    return deny("check_failed", `a check threw: ${messageOf(error)}`);
  }
}
