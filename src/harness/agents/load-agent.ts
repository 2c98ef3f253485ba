import { isProgram } from "../workflow/program-schema.js";
import type { WorkflowFile } from "../workflow/workflow.js";
import type { Agent } from "./agent.js";
import { describedAgent } from "./described-agent.js";
import { loadInProcessAgent } from "./in-process-agent.js";
import type { ModuleTools } from "./module-tools.js";

/** The agent that a workflow names, and the tools that its module exports, if any. */
export async function loadAgent(workflow: WorkflowFile): Promise<{ agent: Agent; own?: ModuleTools | undefined }> {
  const { module, prompt } = workflow.agent;
  if (module) return loadInProcessAgent(workflow, module);
  if (!isProgram(workflow.agent)) return { agent: describedAgent(prompt) };
  const { loadProgramAgent } = await import("./program-agent.js");
  return { agent: await loadProgramAgent(workflow) };
}
