import { digest } from "../../core/digest.js";
import { loadWorkflow } from "../../harness/workflow/load-workflow.js";
import type { WorkflowSpec } from "../../harness/workflow/workflow-schema.js";
import type { DecisionFile } from "../../policy/record/record-schema.js";
import { pathsOfServer } from "../pins/pinned-files.js";
import type { Change } from "./change.js";
import { orChange } from "./or-change.js";

/**
 * A server that a package runner fetches has no file here to pin, so only its own list of tools can show a change.
 * It is started if it is disposable, and none of its tools is called.
 */
export async function checkServers(
  { bundle }: DecisionFile,
  workflowFile: string,
  spec: WorkflowSpec,
): Promise<Change[]> {
  const changes: Change[] = [];
  for (const [name, server] of Object.entries(spec.servers)) {
    const tools = Object.keys(spec.tools).filter((tool) => spec.tools[tool]?.server === name);
    if (!server.disposable || tools.length === 0 || pathsOfServer(server).length > 0) continue;
    const found = await orChange("tool server", async () => {
      const { startServer } = await import("../../harness/world/start-server.js");
      const backend = await startServer(await loadWorkflow(workflowFile), name, server);
      await backend.close();
      const served = new Map(backend.definitions.map((definition) => [definition.name, digest(definition)]));
      return tools
        .filter((tool) => served.get(tool) !== bundle.tools[tool])
        .map((tool) => ({ part: "tool server", detail: `${name} no longer defines ${tool} as it did` }));
    });
    changes.push(...found);
  }
  return changes;
}
