import type { ToolDefinition } from "../../core/vocabulary.js";
import type { ToolRuleInput } from "../../policy/policy-schema.js";
import { listArguments, outlet, snakeCase } from "../../policy/tool-arguments.js";
import {
  ATTACHMENT,
  generalPurpose,
  guessKind,
  guessSink,
  isContent,
  SECRET_DATA,
  TENANT,
  wordsOf,
} from "../tool-traits.js";

export interface Draft {
  readonly rule: ToolRuleInput;
  /** What only the owner can decide. */
  readonly notes: readonly string[];
}

/** Every guess is on the safe side: it may ask too often, and it trusts and vouches nothing. */
export function draftRule(definition: ToolDefinition, peak: number | undefined): Draft {
  const sink = guessSink(definition);
  const rule: ToolRuleInput = sink ? { sink } : {};
  const notes: string[] = [];
  const undeclared: string[] = [];
  const leaves = listArguments(definition);
  const attachments = leaves.filter(({ name }) => ATTACHMENT.test(snakeCase(name))).map(({ name }) => name);

  for (const argument of leaves) {
    const { name } = argument;
    if (TENANT.test(snakeCase(name))) rule.bind = { ...rule.bind, [name]: "tenant" };
    else if (!sink || attachments.some((parent) => name === parent || name.startsWith(`${parent}.`))) continue;
    else if (argument.leaf) {
      const kind = guessKind(argument, sink);
      if (kind) rule.targets = { ...rule.targets, [name]: kind };
      else if (isContent(argument) && sink !== "exec") rule.data = [...(rule.data ?? []), name];
      else undeclared.push(name);
    }
  }
  if (sink && attachments.length > 0) rule.stored = attachments;
  if (sink && peak) rule.limit = { calls: peak };

  const general = generalPurpose(definition);
  if (general) {
    rule.confirm = "always";
    notes.push(`A general ${general} tool can do anything, so every call asks. Prefer narrow tools.`);
  }
  if (SECRET_DATA.test(wordsOf(definition.name)) && (!sink || sink === "network")) {
    rule.returns = { class: "secret" };
    notes.push("The name suggests secret data. Lower the class if it is not.");
  }
  if (sink === "network" && leaves.some(({ name, schema }) => outlet(name, schema) === "receiver")) {
    notes.push("If it only looks the address up, remove the sink and list the address under data.");
  }
  if (undeclared.length > 0)
    notes.push(`Neither target nor data, so a tainted call that uses one asks: ${undeclared.join(", ")}.`);
  if (sink && !rule.targets) notes.push("No target was recognised, so every tainted call asks.");
  if (sink === "payment") notes.push("Bound the amount with limit.sum.");
  return { rule, notes };
}
