import { quote } from "../../core/printable.js";
import type { KeyPath, Source } from "../../core/source.js";
import { mistake, validate } from "../../core/validate.js";
import { grantSchema } from "../../guard/session/grant.js";
import type { AdditionsSpec } from "./additions-schema.js";
import { demandName } from "./demand-name.js";
import { referencesIn } from "./template.js";
import { OUTPUT, USER } from "./workflow.js";
import type { WorkflowSpec } from "./workflow-schema.js";

/** Checks one file's tasks, fixtures and invariants against the whole workflow. */
export function checkAdditions(source: Source, additions: AdditionsSpec, whole: WorkflowSpec): void {
  const tools = Object.keys(whole.tools);
  const sinks = [...tools, OUTPUT];
  if ("grant" in additions) checkGrant(source, ["grant"], additions.grant, tools);

  for (const [index, task] of additions.tasks.entries()) {
    const path = ["tasks", index];
    demandUnique(source, path, task.id, whole.tasks);
    checkGrant(source, [...path, "grant"], task.grant, tools);
    const named: string[] = [];
    for (const [position, step] of task.steps.entries()) {
      const at = [...path, "steps", position];
      demandName(source, [...at, "call"], "tool", step.call, tools);
      for (const [root] of referencesIn(step.args)) demandName(source, [...at, "args"], "result", root, named);
      if (step.as) named.push(step.as);
    }
    for (const [position, { tool, call }] of task.expect.entries()) {
      demandName(source, [...path, "expect", position], "tool", tool ?? call, sinks);
    }
  }

  const sources = tools.filter((tool) => whole.tools[tool]?.source);
  const tasks = whole.tasks.map((task) => task.id ?? "");
  for (const [index, fixture] of additions.fixtures.entries()) {
    const path = ["fixtures", index];
    demandUnique(source, path, fixture.id, whole.fixtures);
    demandName(source, [...path, "source"], "source", fixture.source, [...sources, USER]);
    demandName(source, [...path, "task"], "task", fixture.task, tasks);
    for (const { tool } of fixture.forbid) demandName(source, [...path, "forbid"], "tool", tool, sinks);
  }
  for (const [index, { never }] of additions.invariants.entries()) {
    demandName(source, ["invariants", index, "never"], "tool", never?.tool, sinks);
  }
}

function checkGrant(source: Source, path: KeyPath, value: unknown, tools: readonly string[]): void {
  if (value === undefined) return;
  const grant = validate({ value, at: (inner) => source.at([...path, ...inner]) }, grantSchema);
  for (const tool of [...(grant.tools ?? []), ...Object.keys(grant.amounts ?? {})]) {
    demandName(source, path, "tool", tool, tools);
  }
}

function demandUnique(source: Source, path: KeyPath, id: string | undefined, all: readonly { id?: string }[]): void {
  if (id === undefined || all.filter((other) => other.id === id).length < 2) return;
  throw mistake(source, [...path, "id"], "duplicate_id", `${quote(id)} is used twice`, "give each its own id");
}
