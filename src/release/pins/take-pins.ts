import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import type { WorkflowSpec } from "../../harness/workflow/workflow-schema.js";
import type { Pin } from "../../policy/record/record-schema.js";
import { digestFile } from "./digest-file.js";
import { pinKeys } from "./pin-keys.js";
import { pinnedFiles } from "./pinned-files.js";
import { portablePath } from "./portable-path.js";
import { traceImports } from "./trace-imports.js";

/** Pins a workflow, the programs that it names with their imports, and the files under its `pins`. None of them runs. */
export async function takePins(workflowFile: string, spec: WorkflowSpec): Promise<Pin[]> {
  const root = realpathSync(dirname(workflowFile));
  const files = new Map<string, Pin>();
  const packages = new Map<string, Pin>();
  for (const [part, paths] of pinnedFiles(workflowFile, spec)) {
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
