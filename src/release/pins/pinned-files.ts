import { readdirSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { isFolder } from "../../core/is-folder.js";
import { quote } from "../../core/printable.js";
import { mistake } from "../../core/validate.js";
import { MODULE_FILE } from "../../harness/workflow/load-module.js";
import { besideWorkflow } from "../../harness/workflow/load-workflow.js";
import type { WorkflowFile } from "../../harness/workflow/workflow.js";
import type { ServerSpec, WorkflowSpec } from "../../harness/workflow/workflow-schema.js";
import { RECORD_FILE } from "../../policy/record/record-schema.js";
import { isFile } from "./trace-imports.js";

/** What tools leave in a folder by themselves. */
const LITTER = /^(\.git|\.esclusa|\.DS_Store|\.?venv|node_modules|__pycache__)$/;
const HERE = /\{\{\s*here\s*\}\}/;

/** The files that a workflow names, by part. The user's own names come first, so that they are the ones reported. */
export function pinnedFiles(workflowFile: string, spec: WorkflowSpec): (readonly [part: string, files: string[]])[] {
  const { module, tools, command, args = [] } = spec.agent;
  const existing = (paths: readonly (string | undefined)[]): string[] =>
    paths.flatMap((path) => (path ? locate(path, workflowFile) : [])).filter(isFile);
  const program = [command ?? "", ...args].map((word) => word.replace(HERE, ".")).filter(isOfProject);
  return [
    ...Object.entries(spec.pins).map(([part, paths]) => [part, filesUnder(paths, workflowFile)] as const),
    ["tool server", existing(Object.values(spec.servers).flatMap(pathsOfServer).filter(isOfProject))],
    ["agent", existing([module, tools, ...program.flatMap(withPythonModules)])],
    ["workflow", [...existing(spec.include), ...(MODULE_FILE.test(workflowFile) ? [realpathSync(workflowFile)] : [])]],
  ];
}

/** A server runs in a temporary folder, so only a path that starts with {{here}} is one of the project's. */
export function pathsOfServer({ command, args, env }: ServerSpec): string[] {
  return [command, ...args, ...Object.values(env)]
    .flatMap((word) => word.split(HERE).slice(1))
    .map((path) => `.${path}`);
}

/** A path under `pins` that names nothing would pin nothing, silently. */
export function demandPinnedPaths({ file, source, pins }: WorkflowFile): void {
  for (const [part, paths] of Object.entries(pins)) {
    const missing = paths.find((path) => filesUnder([path], file).length === 0);
    if (missing === undefined) continue;
    const fix = "give the path of a file or a folder, starting at the workflow's folder";
    throw mistake(source, ["pins", part], "unreadable_file", `there is no file at ${quote(missing)}`, fix);
  }
}

/** An interpreter belongs to the machine, and differs in every clone. */
function isOfProject(path: string): boolean {
  return !isAbsolute(path) && !/\bvenv[\\/]/.test(path);
}

/** `python -m app.main` and `uvicorn app.main:api` name a file without its path. */
function withPythonModules(word: string): string[] {
  const module = /^[A-Za-z_][\w.]*(?=:\w+$|$)/.exec(word)?.[0].replaceAll(".", "/");
  return module ? [word, `${module}.py`, `${module}/__main__.py`] : [word];
}

function filesUnder(paths: readonly string[], workflowFile: string): string[] {
  return paths.flatMap((path) => walk(locate(path, workflowFile)));
}

function locate(path: string, workflowFile: string): string {
  return resolve(realpathSync(dirname(workflowFile)), besideWorkflow(".", path));
}

/** A folder of evidence is left out: a record cannot pin itself. */
function walk(path: string): string[] {
  if (!isFolder(path)) return [path].filter(isFile);
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !LITTER.test(name) && !isFile(join(path, name, RECORD_FILE)))
    .flatMap((entry) => (entry.isDirectory() ? walk(join(path, entry.name)) : [join(path, entry.name)].filter(isFile)))
    .sort();
}
