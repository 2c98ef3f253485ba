import { digest } from "../../core/digest.js";
import type { PolicyInput } from "../../policy/policy-schema.js";
import { type Change, differences } from "./change.js";

const NETWORK = /^(egress\b|allow\.url$)/;
const PERMISSIONS = /^(tools|allow|credentials|kinds|user|onConfirm)\b/;

/** Names each rule that differs, and the part of the release that it belongs to. */
export function comparePolicy(file: string, pinned: PolicyInput, now: PolicyInput): Change[] {
  return differences(rulesOf(pinned), rulesOf(now)).map(([key, how]) => ({
    part: NETWORK.test(key) ? "network policy" : PERMISSIONS.test(key) ? "permissions" : "policy",
    detail: `${key} ${how} in the policy ${file}`,
  }));
}

function rulesOf({ tools, allow, ...rest }: PolicyInput): Map<string, string> {
  const rules = [
    ...Object.entries(tools ?? {}).map(([name, rule]) => [`tools.${name}`, rule] as const),
    ...Object.entries(allow ?? {}).map(([kind, entries]) => [`allow.${kind}`, entries] as const),
    ...Object.entries(rest),
  ];
  return new Map(rules.map(([key, value]) => [key, digest(value)]));
}
