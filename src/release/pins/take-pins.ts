import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { quote } from "../../core/printable.js";
import type { Source } from "../../core/source.js";
import { mistake, validate } from "../../core/validate.js";
import { MODULE_FILE } from "../../harness/workflow/load-module.js";
import { besideWorkflow } from "../../harness/workflow/load-workflow.js";
import { type WorkflowSpec, workflowSchema } from "../../harness/workflow/workflow-schema.js";
import type { Pin } from "../../policy/record/record-schema.js";
import { digestFile } from "./digest-file.js";
import { pinKeys } from "./pin-keys.js";
import { portablePath } from "./portable-path.js";
import { isFile, traceImports } from "./trace-imports.js";

type Entry = readonly [part: string, path: string];

/** What tools leave in a folder by themselves. */
const LITTER = /^(\.git|\.esclusa|\.DS_Store|\.venv|node_modules|__pycache__)$/;

/** A path under `pins` that names nothing would pin nothing, silently. */
export function demandPinnedPaths(file: string, source: Source, { pins }: Pick<WorkflowSpec, "pins">): void {
  for (const [part, paths] of Object.entries(pins)) {
    const missing = paths.find((path) => filesAt(besideWorkflow(file, path)).length === 0);
    if (missing === undefined) continue;
    const fix = "give the path of a file or a folder, starting at the workflow's folder";
    throw mistake(source, ["pins", part], "unreadable_file", `there is no file at ${quote(missing)}`, fix);
  }
}

/** Pins a workflow, the programs that it names with their imports, and the files under its `pins`. None of them runs. */
export async function takePins(workflowFile: string, source: Source): Promise<Pin[]> {
  const spec = validate(source, workflowSchema);
  const root = realpathSync(dirname(workflowFile));
  const pins = new Map<string, Pin>();
  for (const [part, path] of entriesOf(spec, root, workflowFile)) {
    const { files, packages } = await traceImports(path, root);
    for (const file of files) {
      const name = portablePath(root, file);
      if (!pins.has(name)) pins.set(name, { part, kind: "file", name, digest: await digestFile(file) });
    }
    for (const [name, version] of packages) pins.set(`\n${name}`, { part, kind: "package", name, digest: version });
  }
  return [...pinKeys(spec), ...pins.values()];
}

/** The user's own names come first, so that a file which the agent also imports is called what they call it. */
function entriesOf({ pins, agent, servers, include }: WorkflowSpec, root: string, workflowFile: string): Entry[] {
  const at = (path: string): string => resolve(root, path.replaceAll("\\", "/").replace("{{here}}", root));
  const filesNamedIn = (value: unknown): string[] =>
    typeof value === "string" ? [at(value)].filter(isFile) : Object.values(value ?? {}).flatMap(filesNamedIn);
  const as = (part: string, paths: readonly string[]): Entry[] => paths.map((path) => [part, path]);
  return [
    ...Object.entries(pins).flatMap(([part, paths]) => as(part, paths.map(at).flatMap(filesAt))),
    ...as("agent", filesNamedIn(agent)),
    ...Object.values(servers).flatMap(({ command, args, env }) =>
      as("tool server", filesNamedIn([command, args, env])),
    ),
    ...as("workflow", filesNamedIn(include)),
    ...as("workflow", MODULE_FILE.test(workflowFile) ? [realpathSync(workflowFile)] : []),
  ];
}

function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path].filter(isFile);
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !LITTER.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesAt(join(path, entry.name)) : [join(path, entry.name)].filter(isFile),
    )
    .sort();
}
