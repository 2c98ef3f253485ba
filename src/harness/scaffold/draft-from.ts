import { InputError, messageOf } from "../../core/errors.js";
import { printable, quote } from "../../core/printable.js";
import { compileSchema } from "../../policy/compile-schema.js";
import type { WireTool } from "../../wire/index.js";
import { OUTPUT, USER } from "../workflow/workflow.js";
import type { Draft } from "./draft.js";
import { draftWorkflow } from "./draft-workflow.js";

/** Drafts for the tools that the harness can simulate, and names those that it cannot. */
export function draftFrom(origin: string, definitions: readonly WireTool[]): Draft {
  const names = new Set<string>();
  const usable: WireTool[] = [];
  const leftOut: string[] = [];
  for (const definition of definitions) {
    const { name } = definition;
    if (names.has(name)) {
      throw new InputError("duplicate_tool", { file: origin }, `two tools are named ${quote(name)}`, "rename one");
    }
    names.add(name);
    const reason = obstacle(definition);
    if (reason) leftOut.push(`Left out, so untested and refused: ${quote(name)}, because ${reason}.`);
    else usable.push(definition);
  }
  if (usable.length === 0) {
    const cause = ["there is no tool to describe.", ...leftOut].join(" ");
    throw new InputError("no_tools", { file: origin }, cause, "give at least one tool that your own code runs");
  }
  const draft = draftWorkflow(usable);
  const notes = leftOut.map((line) => `# ${line}\n`).join("");
  return { ...draft, workflow: notes + draft.workflow, guesses: [...draft.guesses, ...leftOut] };
}

function obstacle({ name, builtIn, parameters = {} }: WireTool): string | undefined {
  if (builtIn) return "the model's provider defines it";
  if (name === USER || name === OUTPUT || name === "__proto__") return "its name is reserved";
  try {
    compileSchema(parameters);
    return undefined;
  } catch (error) {
    return `its schema is invalid: ${printable(messageOf(error), 200)}`;
  }
}
