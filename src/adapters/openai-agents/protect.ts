import {
  type Agent,
  getHandoff,
  getTransferMessage,
  type Handoff,
  type Model,
  type ModelProvider,
  Runner,
  type Tool,
} from "@openai/agents";
import { EsclusaError } from "../../core/errors.js";
import type { Session } from "../../guard/api.js";
import type { ProtectOptions } from "../shared/protection.js";
import { AgentProtection } from "./agent-protection.js";
import { guardTool } from "./guard-tool.js";
import { GuardedModel } from "./guarded-model.js";
import { watchErrors } from "./mcp-errors.js";

export interface ProtectSettings extends ProtectOptions {
  /** The model of agents that name none. Give it here if you would give it to a `Runner`. */
  readonly model?: string | Model | undefined;
  /** Resolves model names. Give it here if you would give it to a `Runner`. */
  readonly modelProvider?: ModelProvider | undefined;
}

// biome-ignore lint/suspicious/noExplicitAny: the SDK's own bound for an agent of any context and output.
type AnyAgent = Agent<any, any>;

const protectedAgents = new WeakSet<AnyAgent>();
/** The tools that `asTool` made from protected agents, as they were before a parent guarded them. */
const agentTools = new WeakMap<Tool, Tool>();

/** A copy of the agent, and of every agent that it can hand off to, that acts only through the session. */
export function protect<Guarded extends AnyAgent>(
  session: Session,
  agent: Guarded,
  settings: ProtectSettings = {},
): Guarded {
  const protection = new AgentProtection(session, settings);
  const copies = new Map<AnyAgent, AnyAgent>();

  function guardAgent(source: AnyAgent): AnyAgent {
    if (protectedAgents.has(source)) {
      throw new EsclusaError(
        "already_protected",
        `the agent "${source.name}" is already protected`,
        "pass the original agent; protect() covers its handoffs too",
      );
    }
    const copy = source.clone({
      model: guardModel(protection, source, settings),
      tools: source.tools.map((tool) => guardAnyTool(protection, tool, source)),
      mcpServers: source.mcpServers.map(watchErrors),
      // The SDK derives these from a model's name, which the copy no longer has.
      ...(typeof source.model === "string" && source.model !== "" && { modelSettings: source.modelSettings }),
    });
    copies.set(source, copy);
    protectedAgents.add(copy);
    copy.handoffs = source.handoffs.map((entry) => guardHandoff(getHandoff(entry)));
    guardLateTools(protection, copy);
    return copy;
  }

  function guardHandoff(handoff: Handoff): Handoff {
    const target = copies.get(handoff.agent) ?? guardAgent(handoff.agent);
    return handoff.clone({
      agent: target,
      agentName: handoff.agentName,
      async onInvokeHandoff(context, input) {
        await handoff.onInvokeHandoff(context, input);
        await protection.keepReceipt(getTransferMessage(target));
        protection.handedOff = true;
        return target;
      },
    });
  }

  return guardAgent(agent) as Guarded;
}

function guardModel(protection: AgentProtection, agent: AnyAgent, settings: ProtectSettings): Model {
  const chosen = agent.model || settings.model || "";
  let model: Model | Promise<Model> | undefined = typeof chosen === "string" ? undefined : chosen;
  const resolve = (): Model | Promise<Model> => {
    model ??= (settings.modelProvider ?? new Runner().config.modelProvider).getModel(chosen as string);
    return model;
  };
  return new GuardedModel(protection, resolve, chosen !== "");
}

function guardAnyTool(protection: AgentProtection, tool: Tool, agent: AnyAgent): Tool {
  if (tool.type !== "function") {
    protection.acceptUnseen(tool.name);
    return tool;
  }
  if (!("on" in tool)) return guardTool(protection, tool, endsRun(agent, tool.name));

  // The SDK hides the agent behind an `asTool` tool, so it must have been protected first.
  const original = agentTools.get(tool);
  // It also finds that agent again by the tool's identity when a run resumes, so no copy will do.
  if (original?.type === "function")
    return Object.assign(tool, guardTool(protection, original, endsRun(agent, tool.name)));
  throw new EsclusaError(
    "unguarded_agent",
    `the tool "${tool.name}" runs an agent whose own tools are not guarded`,
    "make it with protect(session, agent).asTool(...)",
  );
}

function endsRun({ toolUseBehavior }: AnyAgent, tool: string): boolean {
  if (typeof toolUseBehavior === "object") return toolUseBehavior.stopAtToolNames.includes(tool);
  return toolUseBehavior === "stop_on_first_tool";
}

/** Covers the tools that appear after set-up: those of MCP servers, and the agent itself as a tool. */
function guardLateTools(protection: AgentProtection, agent: AnyAgent): void {
  const getMcpTools = agent.getMcpTools.bind(agent);
  agent.getMcpTools = async (...args) => {
    const tools = await getMcpTools(...args);
    for (const { name } of tools) protection.remote.add(name);
    return tools.map((tool) => guardAnyTool(protection, tool, agent));
  };
  const asTool = agent.asTool.bind(agent);
  agent.asTool = ((options: Parameters<typeof asTool>[0]) => {
    const tool = asTool(options);
    agentTools.set(tool, { ...tool });
    return tool;
  }) as typeof agent.asTool;
}
