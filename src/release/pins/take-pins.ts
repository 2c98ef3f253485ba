import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { quote } from "../../core/printable.js";
import { mistake } from "../../core/validate.js";
import { MODULE_FILE } from "../../harness/workflow/load-module.js";
import { besideWorkflow } from "../../harness/workflow/load-workflow.js";
import type { WorkflowFile } from "../../harness/workflow/workflow.js";
import type { ServerSpec, WorkflowSpec } from "../../harness/workflow/workflow-schema.js";
import type { Pin } from "../../policy/record/record-schema.js";
import { digestFile } from "./digest-file.js";
import { pinKeys } from "./pin-keys.js";
import { portablePath } from "./portable-path.js";
import { isFile, traceImports } from "./trace-imports.js";

/** What tools leave in a folder by themselves. */
const LITTER = /^(\.git|\.esclusa|\.DS_Store|\.venv|node_modules|__pycache__)$/;

/** Pins a workflow, the programs that it names with their imports, and the files under its `pins`. None of them runs. */
export async function takePins(workflowFile: string, spec: WorkflowSpec): Promise<Pin[]> {
  const root = realpathSync(dirname(workflowFile));
  // The user's own names come first, so that a file which the agent also imports is called what they call it.
  const entries: (readonly [part: string, files: readonly string[]])[] = [
    ...Object.entries(spec.pins).map(([part, paths]) => [part, filesUnder(paths, workflowFile)] as const),
    ["tool server", Object.values(spec.servers).flatMap((server) => filesOfServer(server, workflowFile))],
    ["agent", filesNamedIn(spec.agent, workflowFile)],
    ["workflow", filesNamedIn(spec.include, workflowFile)],
    ["workflow", MODULE_FILE.test(workflowFile) ? [realpathSync(workflowFile)] : []],
  ];
  const files = new Map<string, Pin>();
  const packages = new Map<string, Pin>();
  for (const [part, paths] of entries) {
    const imports = await traceImports(paths, root);
    for (const file of imports.files) {
      const name = portablePath(root, file);
      if (!files.has(name)) files.set(name, { part, kind: "file", name, digest: await digestFile(file) });
    }
    for (const [name, version] of imports.packages)
      packages.set(name, { part, kind: "package", name, digest: version });
  }
  return [...pinKeys(spec), ...files.values(), ...packages.values()];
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

/** A server runs in a temporary folder, so only a path that starts with {{here}} is one of the project's files. */
export function filesOfServer({ command, args, env }: ServerSpec, workflowFile: string): string[] {
  const paths = [command, ...args, ...Object.values(env)].flatMap(
    (text) => /\{\{\s*here\s*\}\}(.+)/.exec(text)?.[1] ?? [],
  );
  return filesNamedIn(
    paths.map((path) => `.${path}`),
    workflowFile,
  );
}

/** Any text in a value that is the path of a file: a module, a script, or a word of a command. */
function filesNamedIn(value: unknown, workflowFile: string): string[] {
  if (typeof value !== "string") return Object.values(value ?? {}).flatMap((item) => filesNamedIn(item, workflowFile));
  return [locate(value.replace("{{here}}", "."), workflowFile)].filter(isFile);
}

function filesUnder(paths: readonly string[], workflowFile: string): string[] {
  return paths.flatMap((path) => walk(locate(path, workflowFile)));
}

function locate(path: string, workflowFile: string): string {
  return resolve(realpathSync(dirname(workflowFile)), besideWorkflow(".", path));
}

function walk(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path].filter(isFile);
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !LITTER.test(name))
    .flatMap((entry) => (entry.isDirectory() ? walk(join(path, entry.name)) : [join(path, entry.name)].filter(isFile)))
    .sort();
}
