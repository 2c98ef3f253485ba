import { quote } from "../../core/printable.js";
import { suggestName } from "../../core/suggest-name.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { checkEgressRules } from "../../guard/runtime/check-set-up.js";
import type { Policy } from "../../policy/policy.js";
import { checkAllow } from "./check-allow.js";
import { checkRule } from "./check-rule.js";
import { danger, type Finding } from "./finding.js";
import { findOpenPaths } from "./open-paths.js";

/** The dangers in a policy and the authority that it leaves a hijacked model: dangers first, each in file order. */
export function checkPolicy(policy: Policy, definitions?: readonly ToolDefinition[]): Finding[] {
  checkEgressRules(policy);
  const byName = new Map(definitions?.map((definition) => [definition.name, definition]));
  const findings = [...policy.tools.values()].flatMap((rule) => {
    if (!definitions || byName.has(rule.name)) return checkRule(policy, rule, byName.get(rule.name));
    return danger(
      policy,
      ["tools", rule.name],
      "unknown_tool",
      `no tool is named ${quote(rule.name)}`,
      suggestName(rule.name, [...byName.keys()]),
    );
  });
  return [...checkAllow(policy), ...findings, ...findOpenPaths(policy)].sort(
    (a, b) => a.severity.localeCompare(b.severity) || (a.line ?? 0) - (b.line ?? 0),
  );
}
