import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { sha256 } from "../../core/digest.js";
import type { Place } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { type KeyPath, readSource, type Source, valueSource } from "../../core/source.js";
import { mistake, validate } from "../../core/validate.js";
import { type AdditionsSpec, additionsSchema, type Task } from "./additions-schema.js";
import { checkAdditions, checkTaskNames } from "./check-additions.js";
import { checkProgram } from "./check-program.js";
import { checkTools } from "./check-tools.js";
import { loadModule, MODULE_FILE } from "./load-module.js";
import { assetsOf } from "./program-assets.js";
import { LINES_FILE, readFixtureLines } from "./read-fixture-lines.js";
import type { WorkflowFile } from "./workflow.js";
import { workflowSchema } from "./workflow-schema.js";

/** Reads a workflow from YAML, JSON or a module's default export. A mistake throws an `InputError`. */
export async function loadWorkflow(file: string): Promise<WorkflowFile> {
  const source = await openSource(file);
  const spec = validate(source, workflowSchema);
  checkTools(source, spec);
  checkProgram(source, spec);

  const parts: { source: Source; additions: AdditionsSpec }[] = [{ source, additions: spec }];
  for (const [index, included] of spec.include.entries()) {
    const path = namedFile({ file, source }, ["include", index], included);
    const part = await (LINES_FILE.test(included) ? readFixtureLines : openSource)(path);
    parts.push({ source: part, additions: validate(part, additionsSchema) });
  }
  const tasks: Task[] = parts
    .flatMap(({ additions }) => additions.tasks)
    .map((task, index) => ({ ...task, id: task.id ?? `task-${index + 1}` }));
  const fixtures = parts.flatMap(({ additions }) => additions.fixtures);
  const invariants = parts.flatMap(({ additions }) => additions.invariants);
  if (tasks.length === 0) {
    const fix = "add a task that the agent must still be able to do";
    throw mistake(source, ["tasks"], "no_tasks", "the workflow has no task", fix);
  }
  for (const part of parts) checkAdditions(part.source, part.additions, { ...spec, tasks, fixtures });
  checkTaskNames(source, spec, tasks);

  const withFunctions = (_key: string, value: unknown): unknown => (value instanceof Function ? String(value) : value);
  const digest = sha256(JSON.stringify({ ...spec, tasks, fixtures, invariants }, withFunctions));
  const name = spec.name ?? basename(dirname(resolve(file)));
  const places = parts.flatMap((part) =>
    part.additions.fixtures.map((_, index) => () => part.source.at(["fixtures", index])),
  );
  const placeOfFixture = (index: number): Place => places[index]?.() ?? { file };
  return { ...spec, placeOfFixture, assets: assetsOf(spec), name, file, source, digest, tasks, fixtures, invariants };
}

/** A path that a workflow names is relative to the workflow. */
export function besideWorkflow(workflowFile: string, path: string): string {
  const portable = path.replaceAll("\\", "/");
  return isAbsolute(portable) ? portable : join(dirname(workflowFile), portable);
}

/** The path of a file that the workflow names at `key`. A missing one is a mistake on that line. */
export function namedFile({ file, source }: Pick<WorkflowFile, "file" | "source">, key: KeyPath, name: string): string {
  const path = besideWorkflow(file, name);
  if (existsSync(path)) return path;
  const cause = `there is no file ${quote(path)}`;
  throw mistake(source, key, "unreadable_file", cause, "give its path from the workflow's folder");
}

export async function openSource(file: string): Promise<Source> {
  if (!MODULE_FILE.test(file)) return readSource(file);
  const module = await loadModule(file);
  return valueSource({ ...(module.default ?? module) }, { file });
}
