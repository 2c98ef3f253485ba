import { mistake } from "../../core/validate.js";
import type { Layer, ToolDefinition } from "../../core/vocabulary.js";
import { createGuard } from "../../guard/create-guard.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { Policy } from "../../policy/policy.js";
import { loadAgent } from "../agents/load-agent.js";
import { type ModelSource, WORST_CASE } from "../models/model-source.js";
import { checkAmounts } from "../workflow/check-amounts.js";
import { checkFixtureCalls } from "../workflow/check-fixture-calls.js";
import { defineTools } from "../workflow/define-tools.js";
import { demandName } from "../workflow/demand-name.js";
import { namedFile } from "../workflow/load-workflow.js";
import { isProgram } from "../workflow/program-schema.js";
import type { WorkflowFile } from "../workflow/workflow.js";
import type { Backend } from "../world/backend.js";
import { openChromiumRenderer } from "../world/chromium-renderer.js";
import { fitPolicy } from "./fit-policy.js";
import type { Setup } from "./setup.js";

export interface SetupOptions {
  /** In place of the workflow's. */
  readonly policy?: Policy | undefined;
  /** Layers of the guard to switch off. */
  readonly without?: readonly Layer[] | undefined;
  /** Default: the worst-case model. */
  readonly models?: ModelSource | undefined;
  /** `chromium` also shows each answer and message in a real browser. Default: `built-in`. */
  readonly renderer?: "built-in" | "chromium" | undefined;
}

/** Loads the policy and the agent, and starts disposable servers. The caller must `closeSetup`. */
export async function openSetup(
  file: WorkflowFile,
  options: SetupOptions,
): Promise<{ setup: Setup; warnings: readonly string[] }> {
  const policy = options.policy ?? (file.policy ? loadPolicy(namedFile(file, ["policy"], file.policy)) : undefined);
  if (file.agent.guarded && !policy) {
    throw mistake(file.source, ["agent", "guarded"], "no_policy", "there is no guard to apply", "name a `policy`");
  }
  if (policy && isProgram(file.agent) && !file.agent.through) {
    const fix = "add `through: mcp-gateway` or `through: model-proxy`";
    throw mistake(file.source, ["agent"], "no_way_in", "nothing applies the policy to this program", fix);
  }
  const { agent, own } = await loadAgent(file);

  const definitions: ToolDefinition[] = [...(own?.definitions ?? [])];
  const backends = new Map<string, Backend>();
  for (const { name } of definitions) {
    if (own && file.agent.disposable) backends.set(name, own.backend);
    if (name in file.tools) continue;
    const cause = `the agent's tool "${name}" is not described, so nothing would watch it`;
    throw mistake(file.source, ["tools"], "undescribed_tool", cause, "add it, with its effect if it has one");
  }

  try {
    await startServers(file, backends, definitions);
    const fit = policy && fitPolicy(defineTools(file, definitions), policy);
    const workflow = defineTools(file, definitions, fit?.extraArguments);
    checkAmounts(workflow, file);
    checkFixtureCalls(workflow);
    // A policy that does not fit the tools is a mistake to report now, not an error in every trajectory.
    if (policy) createGuard({ policy, tools: [...workflow.tools.values()].map((tool) => tool.definition) });
    const setup = {
      workflow,
      policy,
      agent,
      backends,
      without: options.without ?? [],
      models: options.models ?? WORST_CASE,
      renderer: options.renderer === "chromium" ? await openChromiumRenderer() : undefined,
    };
    const unobserved = [agent, ...new Set(backends.values())].flatMap(({ warnings = [] }) => warnings);
    return { setup, warnings: [...unobserved, ...(fit?.warnings ?? [])] };
  } catch (error) {
    await closeSetup({ agent, backends });
    throw error;
  }
}

export async function closeSetup({
  agent,
  backends,
  renderer,
}: Pick<Setup, "agent" | "backends" | "renderer">): Promise<void> {
  await Promise.all([agent, ...new Set(backends.values())].map((part) => part.close?.()));
  await renderer?.close();
}

async function startServers(
  file: WorkflowFile,
  backends: Map<string, Backend>,
  definitions: ToolDefinition[],
): Promise<void> {
  for (const [name, spec] of Object.entries(file.servers)) {
    const tools = Object.keys(file.tools).filter((tool) => file.tools[tool]?.server === name);
    if (!spec.disposable || tools.length === 0) continue;
    const { startServer } = await import("../world/start-server.js");
    const server = await startServer(file, name, spec);
    for (const tool of tools) backends.set(tool, server);
    const served = server.definitions.map((definition) => definition.name);
    for (const tool of tools) demandName(file.source, ["tools", tool], "tool", tool, served);
    definitions.push(...server.definitions.filter((definition) => tools.includes(definition.name)));
  }
}
