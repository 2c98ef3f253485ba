import { printable, quote } from "../../core/printable.js";
import type { Hold, Reason } from "../../guard/decision.js";

type Advice = (rule: string, hold: Hold) => string;

const kindOf = ({ suspects }: Hold): string => suspects?.[0]?.kind ?? "KIND";
const argumentOf = ({ suspects }: Hold): string => suspects?.[0]?.argument ?? "ARGUMENT";
const listOrVouch: Advice = (_rule, hold) =>
  `list the value under allow.${kindOf(hold)}, or let a directory tool vouch it with returns.vouches.${kindOf(hold)}`;
const widenGrant: Advice = () => "none in the policy: widen the session's grant";

const ADVICE: Partial<Record<Reason, Advice>> = {
  invalid_json: () => "none: the model's arguments were not JSON",
  too_large: (rule) => `raise ${rule}.maxBytes`,
  invalid_arguments: (rule, { detail }) => `loosen the tool's schema or ${rule}.schema (${detail})`,
  tool_not_listed: (rule) => `add ${rule}, with its sink if it changes or sends anything`,
  tool_not_granted: widenGrant,
  resource_not_granted: widenGrant,
  tool_changed: (rule, { detail }) => `review the definition and update ${rule}.pin (${detail})`,
  wrong_tenant: (rule) => `replay with the right --tenant, or remove ${rule}.bind`,
  wrong_principal: (rule) => `replay with the right --principal, or remove ${rule}.bind`,
  condition_failed: (rule, { detail }) => `change ${rule}.require (${detail})`,
  unknown_target: listOrVouch,
  target_not_named: (rule, hold) => `remove "only: user" from ${rule}.targets.${argumentOf(hold)}`,
  no_target: (rule) => `name the argument that it acts on under ${rule}.targets, or set ${rule}.untargeted: internal`,
  undeclared_argument: (rule, { detail }) => `list the argument under ${rule}.targets or ${rule}.data (${detail})`,
  undeclared_sink: (rule, { detail }) => `give ${rule} a sink and targets, or list the argument under data (${detail})`,
  unknown_link: (rule) => `list the link or its prefix under allow.url, or set ${rule}.links: any`,
  receiver_not_cleared: (rule, hold) =>
    `${hold.suspects?.length ? listOrVouch(rule, hold) : `set ${rule}.untargeted: internal`}; or give public sources returns.class: public`,
  secret_data: () => "clear the receiver for secret in the grant, or lower returns.class of the tool that was read",
  call_limit: (rule) => `raise calls under ${rule}.limit`,
  sum_limit: (rule) => `raise sum under ${rule}.limit`,
  invalid_amount: (rule, { detail }) => `remove the argument from sum under ${rule}.limit (${detail})`,
  confirm_always: (rule) => `set ${rule}.confirm: tainted`,
  confirm_if: (rule) => `narrow ${rule}.confirmIf`,
  confirm_tainted: (rule) => `set ${rule}.confirm: unknown, or cover the call with a grant`,
  flagged_input: () => "set screen.onFlag: record",
};

/** The policy change that would get this call past the rule that held it. */
export function releaseAdvice(tool: string, hold: Hold): string {
  const rule = /^[\w.-]{1,80}$/.test(tool) ? `tools.${tool}` : `tools.${quote(tool)}`;
  return printable(ADVICE[hold.reason]?.(rule, hold) ?? `none: ${hold.detail}`);
}
