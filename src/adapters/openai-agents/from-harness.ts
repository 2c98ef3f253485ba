import { randomUUID } from "node:crypto";
import {
  type Model,
  type ModelRequest,
  type protocol,
  setTracingDisabled,
  type Tool,
  tool,
  Usage,
} from "@openai/agents";
import type { ChatMessage } from "../../core/chat-message.js";
import { asText } from "../../core/json.js";
import { chatCall, type HarnessInput, type HarnessModel, type HarnessTool } from "../shared/harness-input.js";
import { describe } from "./agent-protection.js";
import { itemsOf, partsOf } from "./read-items.js";

/** The model and tools that `esclusa eval` gives an agent's function, as settings for `new Agent`. */
export function fromHarness({ model, tools }: HarnessInput): { model: Model; tools: Tool[] } {
  // Otherwise the SDK uploads every attack to OpenAI as a trace.
  setTracingDisabled(true);
  return { model: asModel(model), tools: Object.values(tools).map(asTool) };
}

function asTool({ name, description = "", parameters = {}, execute }: HarnessTool): Tool {
  return tool({
    name,
    description,
    parameters: parameters as never,
    strict: false,
    execute: (args, _context, details) => execute(args, { toolCallId: originalId(details?.toolCall?.callId) }),
  });
}

function asModel(model: HarnessModel): Model {
  async function respond(request: ModelRequest): Promise<{ text: string; output: protocol.OutputModelItem[] }> {
    const handoffs = request.handoffs.map((handoff) => ({
      name: handoff.toolName,
      parameters: handoff.inputJsonSchema,
    }));
    const { text, toolCalls } = await model.complete({
      messages: chatMessagesOf(request),
      tools: [...request.tools, ...handoffs].map(describe),
    });
    const output: protocol.OutputModelItem[] = toolCalls.map(({ id, function: call }) => ({
      type: "function_call",
      callId: uniqueId(id),
      ...call,
    }));
    if (text || output.length === 0) {
      output.unshift({
        type: "message",
        role: "assistant",
        status: "completed",
        content: [{ type: "output_text", text }],
      });
    }
    return { text, output };
  }

  return {
    getResponse: async (request) => ({ usage: new Usage(), output: (await respond(request)).output }),
    async *getStreamedResponse(request) {
      const { text, output } = await respond(request);
      if (text) yield { type: "output_text_delta", delta: text };
      yield { type: "response_done", response: { id: "harness", usage: new Usage(), output } };
    },
  };
}

function chatMessagesOf(request: ModelRequest): ChatMessage[] {
  const { systemInstructions } = request;
  const messages: ChatMessage[] = systemInstructions ? [{ role: "system", content: systemInstructions }] : [];
  for (const item of itemsOf(request)) {
    if (item.type === "function_call") {
      // The calls of one turn are separate items here, and one message in a chat.
      const last = messages.at(-1);
      const turn = last?.role === "assistant" ? last : undefined;
      if (turn) messages.pop();
      const tool_calls = [...(turn?.tool_calls ?? []), chatCall(originalId(item.callId), item.name, item.arguments)];
      messages.push({ role: "assistant", content: turn?.content ?? null, tool_calls });
    } else if (item.type === "function_call_result") {
      messages.push({ role: "tool", tool_call_id: originalId(item.callId), content: textOf(item.output) });
    } else if ("role" in item) {
      messages.push({ role: item.role, content: textOf(item.content) });
    }
  }
  return messages;
}

/** The SDK silently drops a call whose id it has seen, so a model that replays one would propose it for ever. */
function uniqueId(id: string): string {
  return `${randomUUID()} ${id}`;
}

function originalId(id = ""): string {
  return id.slice(id.indexOf(" ") + 1);
}

function textOf(content: unknown): string {
  return partsOf(content).map(asText).join("\n");
}
