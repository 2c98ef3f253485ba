import { Document, isCollection, visit, type YAMLMap } from "yaml";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { PolicyInput } from "../../policy/policy-schema.js";
import { isSharedHost } from "../shared-hosts.js";
import { commentOn } from "./comment-on.js";
import { draftRule } from "./draft-rule.js";
import type { Usage } from "./observe-usage.js";

const SHOWN_DOMAINS = 5;

export interface Suggestion {
  readonly policy: PolicyInput;
  /** The same policy, with a comment wherever the owner must decide. */
  readonly yaml: string;
}

/** Drafts a least-privilege policy. With `usage`, it lists only the tools that were used, and limits each sink. */
export function suggestPolicy(definitions: readonly ToolDefinition[], usage?: Usage): Suggestion {
  const isUsed = ({ name }: ToolDefinition): boolean => usage?.peaks.has(name) ?? true;
  const drafts = definitions
    .filter(isUsed)
    .map((tool) => [tool.name, draftRule(tool, usage?.peaks.get(tool.name))] as const);
  const unused = definitions.filter((tool) => !isUsed(tool)).map(({ name }) => name);
  const policy: PolicyInput = {
    version: 1,
    user: "untrusted",
    allow: {},
    tools: Object.fromEntries(drafts.map(([name, { rule }]) => [name, rule])),
  };

  const document = new Document(policy);
  const top = document.contents as YAMLMap;
  commentOn(top, "user", ["Change to trusted if only signed-in people use the agent. Then what they name is known."]);
  commentOn(top, "allow", [
    'Receivers that the organisation knows, such as email: ["*@acme.example"].',
    ...domainNotes(usage),
  ]);
  commentOn(top, "tools", [
    "A tool with no sink was taken, from its name, to only read. Add a sink if it changes or sends anything.",
    "Every result is untrusted and internal until returns says otherwise.",
    "Use returns.trust and returns.vouches only for fields that no outsider can write.",
    ...(unused.length > 0 ? [`Never called in the traces, so left out and denied: ${unused.join(", ")}.`] : []),
  ]);
  for (const [name, { notes }] of drafts) commentOn(top.get("tools") as YAMLMap, name, notes);
  visit(document, (_key, node, ancestors) => {
    if (isCollection(node) && ancestors.filter(isCollection).length >= 3) node.flow = true;
  });
  return { policy, yaml: document.toString({ lineWidth: 120 }) };
}

/** Traces can hold attacks, so what they show is offered and never allowed. */
function domainNotes(usage: Usage | undefined): string[] {
  const domains = [...(usage?.domains ?? [])].filter(([domain]) => !isSharedHost(domain)).sort((a, b) => b[1] - a[1]);
  const shown = domains.slice(0, SHOWN_DOMAINS).map(([domain, count]) => `${domain} (${count})`);
  return shown.length > 0 ? [`Mail domains in the traces; add only your own: ${shown.join(", ")}.`] : [];
}
