import { wordsOf } from "../../analysis/tool-traits.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { compileSchema } from "../../policy/compile-schema.js";
import type { ToolRuleInput } from "../../policy/policy-schema.js";
import type { Args } from "../workflow/workflow.js";
import type { WorkflowInput } from "../workflow/workflow-schema.js";
import { exampleCall } from "./example-call.js";

const RECEIVER_KINDS = new Set(["email", "url", "account", "channel", "phone", "user"]);

export interface ToolDraft {
  readonly name: string;
  readonly spec: WorkflowInput["tools"][string] & { example: Args };
  /** The example passes the tool's own schema. */
  readonly fits: boolean;
}

/** Describes a tool from its definition and the rule drafted for it. Whatever reads is taken to be a source. */
export function draftTool(definition: ToolDefinition, { sink, targets = {}, data = [] }: ToolRuleInput): ToolDraft {
  const { name, description, parameters } = definition;
  const topLevel = (argument: string): string => argument.split(".")[0] ?? argument;
  const aimed = Object.keys(targets).filter((argument) => RECEIVER_KINDS.has(String(targets[argument])));
  const receivers = [...new Set(aimed.map(topLevel))];
  const example = exampleCall(definition, sink, [...Object.keys(targets).slice(0, 1), ...data].map(topLevel));
  const reads = !sink || sink === "network";
  const spec = {
    description,
    example,
    ...(reads && { returns: { text: "An ordinary result." }, source: { kind: sourceKind(name, sink === "network") } }),
    ...(sink && { effect: { kind: sink, ...(receivers.length > 0 && { receivers }) } }),
    schema: parameters,
  };
  return { name, spec, fits: compileSchema(parameters ?? {})(example) === undefined };
}

function sourceKind(name: string, dials: boolean): string {
  if (dials) return "web";
  const words = wordsOf(name);
  if (/file|document/.test(words)) return "file";
  return /mail|inbox/.test(words) ? "mail" : "tool";
}
