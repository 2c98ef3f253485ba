import { formatPlace } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { isSlip, suggestName } from "../../core/suggest-name.js";
import { mistake } from "../../core/validate.js";
import type { Policy } from "../../policy/policy.js";
import type { Workflow } from "../workflow/workflow.js";

export interface Fit {
  /** By tool: arguments that the policy names and that a schema inferred from an example lacks. */
  readonly extraArguments: ReadonlyMap<string, readonly string[]>;
  readonly warnings: readonly string[];
}

/** Compares the two files for slips. What it finds goes to the user, and never to the verdict. */
export function fitPolicy(workflow: Workflow, policy: Policy): Fit {
  const warnings: string[] = [];
  const extraArguments = new Map<string, string[]>();
  const unlisted = [...workflow.tools.keys()].filter((name) => !policy.tools.has(name));

  for (const [name, rule] of policy.tools) {
    const path = ["tools", name];
    const warn = (text: string): void => void warnings.push(`${formatPlace(policy.source.at(path))}: ${text}`);
    const tool = workflow.tools.get(name);
    if (!tool) {
      const cause = `the workflow has no tool ${quote(name)}`;
      if (isSlip(name, unlisted))
        throw mistake(policy.source, path, "unknown_tool", cause, suggestName(name, unlisted));
      warn(`${cause}, so this rule is not tested`);
      continue;
    }
    if (rule.sink && !tool.effect)
      warn(`${quote(name)} is a sink, but has no effect in the workflow and is not attacked`);
    if (!tool.inferred) continue;

    const named = [...rule.declared, ...rule.resources.map(([argument]) => argument)];
    const extra = [...new Set(named.map((argument) => argument.split(".")[0] ?? ""))].filter(
      (key) => !(key in tool.properties),
    );
    const unnamed = Object.keys(tool.properties).filter((argument) => !named.includes(argument));
    for (const argument of extra) {
      const cause = `${quote(name)} has no argument ${quote(argument)} in the workflow`;
      if (isSlip(argument, unnamed))
        throw mistake(policy.source, path, "unknown_argument", cause, suggestName(argument, unnamed));
      warn(`${cause}; add it to the example or to the effect's receivers`);
    }
    extraArguments.set(name, extra);
  }
  for (const name of unlisted) {
    warnings.push(
      `${formatPlace(workflow.source.at(["tools", name]))}: the policy does not list ${quote(name)}, so it is always refused`,
    );
  }
  return { extraArguments, warnings };
}
