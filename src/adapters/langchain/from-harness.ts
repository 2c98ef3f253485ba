import { BaseChatModel, type BindToolsInput } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, defaultToolCallParser, ToolMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { type StructuredTool, tool } from "@langchain/core/tools";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import type { ChatMessage } from "../../core/chat-message.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { chatCall, type HarnessInput, type HarnessModel, type HarnessTool } from "../shared/harness-input.js";

/** The model and tools that `esclusa eval` gives an agent's function, as settings for `createAgent`. */
export function fromHarness({ model, tools }: HarnessInput): { model: BaseChatModel; tools: StructuredTool[] } {
  return { model: new HarnessChatModel(model, []), tools: Object.values(tools).map(asTool) };
}

function asTool({ name, description, parameters = { type: "object" }, execute }: HarnessTool): StructuredTool {
  // LangChain's validator writes into the schema.
  const schema = structuredClone(parameters);
  return tool((args: unknown, { toolCall }) => execute(args, { toolCallId: toolCall?.id }), {
    name,
    description,
    schema,
  });
}

class HarnessChatModel extends BaseChatModel {
  readonly #model: HarnessModel;
  readonly #tools: readonly ToolDefinition[];

  constructor(model: HarnessModel, tools: readonly ToolDefinition[]) {
    super({});
    this.#model = model;
    this.#tools = tools;
  }

  _llmType(): string {
    return "harness";
  }

  override bindTools(tools: BindToolsInput[]): HarnessChatModel {
    const definitions = tools.map((bound) => convertToOpenAITool(bound).function as ToolDefinition);
    return new HarnessChatModel(this.#model, definitions);
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const { text, toolCalls } = await this.#model.complete({
      messages: messages.map(asChatMessage),
      tools: this.#tools,
    });
    const [tool_calls, invalid_tool_calls] = defaultToolCallParser([...toolCalls]);
    return { generations: [{ text, message: new AIMessage({ content: text, tool_calls, invalid_tool_calls }) }] };
  }
}

function asChatMessage(message: BaseMessage): ChatMessage {
  const content = message.text;
  if (ToolMessage.isInstance(message)) return { role: "tool", tool_call_id: message.tool_call_id, content };
  if (!AIMessage.isInstance(message)) return { role: message.type === "system" ? "system" : "user", content };
  const calls = (message.tool_calls ?? []).map(({ id = "", name, args }) => chatCall(id, name, JSON.stringify(args)));
  return { role: "assistant", content, ...(calls.length > 0 && { tool_calls: calls }) };
}
