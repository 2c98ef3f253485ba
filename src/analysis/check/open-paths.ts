import { printable } from "../../core/printable.js";
import type { Policy, ToolRule } from "../../policy/policy.js";
import { wordsOf } from "../tool-traits.js";
import { danger, type Finding, note } from "./finding.js";

/** Each sink that a hijacked model can run with nobody asked, with the sources that can hijack it. */
export function findOpenPaths(policy: Policy): Finding[] {
  const rules = [...policy.tools.values()];
  const sources = [
    ...(policy.user === "untrusted" ? ["the user"] : []),
    ...rules.filter(isSource).map(({ name }) => name),
  ];
  const open = sources.length === 0 ? [] : rules.filter(runsUnasked);
  return open.flatMap((rule) => [describePath(policy, rule, sources), ...findLaundering(policy, rule, rules)]);
}

/** A sink's own receipt taints too, but it is not where an attacker's text comes from. */
function isSource({ sink, returns }: ToolRule): boolean {
  return (!returns.trusted && (!sink || sink === "network" || sink === "exec")) || returns.reads.length > 0;
}

function runsUnasked({ sink, confirm, targets, untargeted }: ToolRule): boolean {
  return sink !== undefined && confirm === "unknown" && (targets.length > 0 || untargeted !== undefined);
}

function describePath(policy: Policy, rule: ToolRule, sources: readonly string[]): Finding {
  const kinds = [...new Set(rule.targets.map(({ kind }) => kind))].join(" and ");
  const reach = [
    ...(kinds ? [`for a known ${kinds}`] : []),
    ...(rule.untargeted ? [`with no target, for ${rule.untargeted} data`] : []),
  ];
  const bounded = rule.limit || rule.principalLimit;
  const problem = `this ${rule.sink} sink runs unasked ${reach.join(", or ")}${bounded ? "" : ", without limit"}; sources: ${printable(sources.join(", "))}`;
  const unchecked =
    // A call may leave its targets out, and is then cleared as `untargeted` says.
    (rule.targets.length === 0 || rule.untargeted === "secret") &&
    rule.sink !== "write" &&
    rule.sink !== "memory" &&
    !(rule.sink === "network" && rule.untargeted === "public");
  const report = unchecked || (rule.sink === "payment" && !bounded) ? danger : note;
  return report(
    policy,
    ["tools", rule.name],
    "open_path",
    problem,
    "accept it as residual authority, or add targets, a limit or confirm: tainted",
  );
}

/** A write and a trusted read that share a noun probably share a table. */
function findLaundering(policy: Policy, writer: ToolRule, rules: readonly ToolRule[]): Finding[] {
  if ((writer.sink !== "write" && writer.sink !== "memory") || writer.data.length === 0) return [];
  const nouns = ({ name }: ToolRule): string[] =>
    wordsOf(name)
      .split("_")
      .slice(1)
      .filter((word) => word.length > 3)
      .map((word) => word.replace(/s$/, ""));
  const isLinked = ({ returns }: ToolRule): boolean => returns.reads.some((memory) => writer.writes.includes(memory));
  return rules
    .filter((reader) => !reader.sink && (reader.returns.trusted || reader.returns.vouches.length > 0))
    .filter((reader) => !isLinked(reader) && nouns(reader).some((noun) => nouns(writer).includes(noun)))
    .map((reader) => {
      const problem = `a tainted session writes here unasked, and ${printable(reader.name)} may ${reader.returns.trusted ? "return it as trusted" : "vouch it"} in another`;
      return (reader.returns.trusted ? danger : note)(
        policy,
        ["tools", writer.name],
        "laundering",
        problem,
        "link the two with writes and returns.reads, or set confirm: tainted",
      );
    });
}
