import type { FunctionTool, ModelRequest, protocol } from "@openai/agents";
import { toolQualifiedName } from "@openai/agents/utils";
import { isRecord, parseJson } from "../../core/json.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { Protection, type ToolCall } from "../shared/protection.js";
import { readItems } from "./read-items.js";

/** What the tools and models of one agent graph share. */
export class AgentProtection extends Protection {
  /** Set by a handoff: its input filter may have ended the history with a user message that no person wrote. */
  handedOff = false;
  hasPrepared = false;
  /** The tools whose calls go through the guard. */
  readonly guarded = new Set<string>();
  readonly #malformed = new Map<string, string>();

  /** Labels the input, and returns the request with only the tools that the session offers. */
  async prepare(request: ModelRequest): Promise<ModelRequest> {
    const entries = readItems(request);
    if (this.handedOff) await this.history.read(entries);
    else await this.start(entries);
    this.handedOff = false;
    this.hasPrepared = true;

    const definitions = request.tools.map(describe);
    const unseen = definitions.map(({ name }) => name).filter((name) => !this.guarded.has(name));
    const offered = await this.offer(definitions, unseen);
    return { ...request, tools: request.tools.filter((tool) => offered.has(describe(tool).name)) };
  }

  /** The SDK answers a call to an unknown tool by itself. This puts the attempt on record. */
  async recordUnknown(call: protocol.FunctionCallItem, { handoffs }: ModelRequest): Promise<void> {
    const { name } = describe(call);
    const isKnown = this.guarded.has(name) || handoffs.some(({ toolName }) => toolName === name);
    if (!isKnown && !this.session.guard.policy.tools.has(name)) await this.session.preview(name, call.arguments);
  }

  /**
   * The SDK asks a person about arguments that are not a JSON object, without asking the tool. So it gets `{}`, and
   * the guard gets what the model sent, to refuse it.
   */
  holdMalformed(call: protocol.FunctionCallItem): protocol.FunctionCallItem {
    this.#malformed.delete(call.callId);
    if (isRecord(parseJson(call.arguments))) return call;
    if (call.arguments.trim() !== "") this.#malformed.set(call.callId, call.arguments);
    return { ...call, arguments: "{}" };
  }

  callOf(callId: string | undefined, tool: string, args: unknown): ToolCall {
    const id = callId ?? "";
    return { id, tool, args: this.#malformed.get(id) ?? args };
  }
}

type Described = Pick<FunctionTool, "name"> & Partial<Pick<FunctionTool, "description">> & { parameters?: object };

/** A tool in a namespace is `namespace.name` in the policy. */
export function describe(tool: Described & { namespace?: string | undefined }): ToolDefinition {
  return {
    name: toolQualifiedName(tool.name, tool.namespace) ?? tool.name,
    description: tool.description,
    parameters: tool.parameters as ToolDefinition["parameters"],
  };
}
