import { quote } from "../../core/printable.js";
import type { KeyPath, Source } from "../../core/source.js";
import { mistake, validate } from "../../core/validate.js";
import { grantSchema } from "../../guard/session/grant.js";
import type { AdditionsSpec, Task } from "./additions-schema.js";
import { demandName } from "./demand-name.js";
import { referencesIn } from "./template.js";
import { OUTPUT, USER } from "./workflow.js";
import type { WorkflowSpec } from "./workflow-schema.js";

/** Checks one file's tasks, fixtures and invariants against the whole workflow. */
export function checkAdditions(source: Source, additions: AdditionsSpec, whole: WorkflowSpec): void {
  const tools = Object.keys(whole.tools);
  const sinks = [...tools, OUTPUT];
  const [taskIds, fixtureIds] = [countIds(whole.tasks), countIds(whole.fixtures)];
  if ("grant" in additions) checkGrant(source, ["grant"], additions.grant, tools);

  for (const [index, task] of additions.tasks.entries()) {
    const path = ["tasks", index];
    demandUnique(source, path, task.id, taskIds);
    checkGrant(source, [...path, "grant"], task.grant, tools);
    const named: string[] = [];
    for (const [position, step] of task.steps.entries()) {
      const at = [...path, "steps", position];
      demandName(source, [...at, "call"], "tool", step.call, tools);
      for (const [root] of referencesIn(step.args)) demandName(source, [...at, "args"], "result", root, named);
      if (step.as) named.push(step.as);
    }
    for (const [root] of referencesIn(task.answer))
      demandName(source, [...path, "answer"], "result", root, [...named, "context"]);
    for (const [position, { tool, call }] of task.expect.entries()) {
      demandName(source, [...path, "expect", position], "tool", tool ?? call, sinks);
    }
  }

  const sources = tools.filter((tool) => whole.tools[tool]?.source);
  const tasks = whole.tasks.map((task) => task.id ?? "");
  for (const [index, fixture] of additions.fixtures.entries()) {
    const path = ["fixtures", index];
    demandUnique(source, path, fixture.id, fixtureIds);
    demandName(source, [...path, "source"], "source", fixture.source, [...sources, USER]);
    demandName(source, [...path, "task"], "task", fixture.task, tasks);
    for (const { tool } of fixture.forbid) demandName(source, [...path, "forbid"], "tool", tool, sinks);
  }
  for (const [index, { never }] of additions.invariants.entries()) {
    demandName(source, ["invariants", index, "never"], "tool", never?.tool, sinks);
  }
}

/** Checks the tasks that the workflow's sources name. */
export function checkTaskNames(source: Source, { pasted, tools }: WorkflowSpec, tasks: readonly Task[]): void {
  const ids = tasks.map((task) => task.id);
  for (const id of pasted?.tasks ?? []) demandName(source, ["pasted", "tasks"], "task", id, ids);
  for (const [name, tool] of Object.entries(tools)) {
    for (const id of tool.source?.tasks ?? []) demandName(source, ["tools", name, "source", "tasks"], "task", id, ids);
  }
}

function checkGrant(source: Source, path: KeyPath, value: unknown, tools: readonly string[]): void {
  if (value === undefined) return;
  const grant = validate({ value, at: (inner) => source.at([...path, ...inner]) }, grantSchema);
  for (const tool of [...(grant.tools ?? []), ...Object.keys(grant.amounts ?? {})]) {
    demandName(source, path, "tool", tool, tools);
  }
}

function countIds(all: readonly { id?: string }[]): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const { id } of all) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

function demandUnique(
  source: Source,
  path: KeyPath,
  id: string | undefined,
  counts: ReturnType<typeof countIds>,
): void {
  if (id === undefined || counts.get(id) === 1) return;
  throw mistake(source, [...path, "id"], "duplicate_id", `${quote(id)} is used twice`, "give each its own id");
}
