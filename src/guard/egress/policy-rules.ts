import { loadPolicy } from "../../policy/load-policy.js";
import { isPolicy, type Policy } from "../../policy/policy.js";
import type { PolicyInput } from "../../policy/policy-schema.js";
import type { EgressRules } from "./egress-rules.js";

/** A policy's `egress` block, with the origins of its `allow.url` entries. */
export function policyRules(policy: Policy | PolicyInput): EgressRules {
  const { input } = isPolicy(policy) ? policy : loadPolicy(policy);
  return { ...input.egress, origins: input.allow?.url };
}
