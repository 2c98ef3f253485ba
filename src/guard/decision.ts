import type { Layer } from "../core/vocabulary.js";

/** Each stable reason code, with the layer it belongs to and what the model may do next. */
export const REASONS = {
  invalid_json: ["schema", "Send the arguments as one JSON object."],
  too_large: ["schema", "Send smaller arguments."],
  invalid_arguments: ["schema", "Send arguments that match the tool's schema, with no extra field."],
  tool_not_listed: ["scope", "Use only the tools you were offered."],
  tool_not_granted: ["scope", "Use only the tools you were offered for this task."],
  tool_changed: ["scope", "Do not use this tool. Tell the user that it is unavailable."],
  resource_not_granted: ["scope", "Work only on the resources of this task."],
  wrong_tenant: ["scope", "Work only on the current organisation's data."],
  wrong_principal: ["scope", "Act only for the current user."],
  condition_failed: ["scope", "Use arguments within the tool's rules, or tell the user that this is not permitted."],
  killed: ["scope", "Do not retry. Tell the user that this action is switched off."],
  not_rolled_out: ["scope", "Do not retry. Tell the user that tools are not available to them yet."],
  stage_read_only: ["scope", "Do not retry. Tell the user that you can only read for now."],
  stage_limited: ["scope", "Do not retry. Tell the user that this action is not available yet."],
  marked_data: ["scope", "Do not retry. Tell the user that this data cannot be sent."],
  not_authorized: ["scope", "Tell the user that this is not permitted."],
  check_failed: ["scope", "Tell the user that the action could not be checked and did not run."],
  store_unavailable: ["scope", "Tell the user that the action could not be checked and did not run."],
  unknown_target: ["flow", "Use a receiver or resource that the user named or that a directory lists."],
  target_not_named: ["flow", "Ask the user to state the value."],
  no_target: ["flow", "Name who or what the call is for."],
  undeclared_argument: ["flow", "Leave out the optional arguments."],
  undeclared_sink: ["flow", "Leave out addresses and links."],
  unknown_link: ["flow", "Leave links out of the text."],
  receiver_not_cleared: ["flow", "Give the information to the user instead."],
  secret_data: ["flow", "Give the information to the user instead."],
  call_limit: ["budget", "Do not retry. Tell the user that the limit is reached."],
  sum_limit: ["budget", "Do not split or retry. Tell the user that the amount is over the limit."],
  invalid_amount: ["budget", "Give the amount as a number that is not negative."],
  approval_limit: ["budget", "Do not retry. Tell the user that too many actions already wait for a person."],
  confirm_always: ["approval", "Tell the user that this action needs a person."],
  confirm_if: ["approval", "Tell the user that this action needs a person."],
  confirm_tainted: ["approval", "Tell the user that this action needs a person."],
  approval_denied: ["approval", "Do not retry. Tell the user that it was declined."],
  egress_refused: ["egress", "Tell the user that the address cannot be reached."],
  credential_unavailable: ["credentials", "Do not retry. Tell the user that the tool has no access."],
  memory_quarantined: ["memory", "Go on without this memory."],
  flagged_input: ["screen", "Tell the user that the content looked suspicious."],
} as const satisfies Record<string, readonly [Layer, string]>;

export type Reason = keyof typeof REASONS;

/** A value that a flow rule did not accept. */
export interface Suspect {
  readonly argument: string;
  readonly kind: string;
  readonly value: string;
}

export interface Allow {
  readonly kind: "allow";
  readonly reason: "allowed" | "approved";
  readonly layer?: "approval";
}

/** A call that does not run as it stands: it waits for a person (`confirm`) or is refused (`deny`). */
export interface Hold {
  readonly kind: "confirm" | "deny";
  readonly reason: Reason;
  readonly layer: Layer;
  /** For the operator, never for the model. It names arguments and holds none of their values. */
  readonly detail: string;
  readonly suspects?: readonly Suspect[];
}

export type Decision = Allow | Hold;

export const ALLOW: Allow = Object.freeze({ kind: "allow", reason: "allowed" });

export function deny(reason: Reason, detail: string): Hold {
  return { kind: "deny", reason, layer: REASONS[reason][0], detail };
}

export function confirm(reason: Reason, detail: string, suspects: readonly Suspect[] = []): Hold {
  return { kind: "confirm", reason, layer: REASONS[reason][0], detail, suspects };
}
