import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { ChatGenerationChunk } from "@langchain/core/outputs";
import { piecesOf, type Script } from "./script.js";

export class LangChainModel extends BaseChatModel {
  constructor(
    private readonly script: Script,
    private readonly offered: string[] = [],
  ) {
    super({});
  }

  _llmType() {
    return "scripted";
  }

  override bindTools(tools: { name?: string; type?: string; function?: { name: string } }[]) {
    return new LangChainModel(
      this.script,
      tools.map((tool) => String(tool.function?.name ?? tool.name ?? tool.type)),
    );
  }

  async _generate(messages: BaseMessage[]) {
    const turn = this.respond(messages);
    const message =
      "text" in turn
        ? new AIMessage(turn.text)
        : new AIMessage({
            content: "",
            tool_calls: [{ id: turn.call.id, name: turn.call.tool, args: JSON.parse(turn.call.input) }],
          });
    return { generations: [{ message, text: message.text }] };
  }

  override async *_streamResponseChunks(messages: BaseMessage[], _options: unknown, run?: CallbackManagerForLLMRun) {
    const turn = this.respond(messages);
    const pieces =
      "text" in turn
        ? piecesOf(turn.text).map((text) => new AIMessageChunk(text))
        : [
            new AIMessageChunk({
              content: "",
              tool_call_chunks: [{ id: turn.call.id, name: turn.call.tool, args: turn.call.input, index: 0 }],
            }),
          ];
    for (const message of pieces) {
      const chunk = new ChatGenerationChunk({ message, text: message.text });
      yield chunk;
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
    }
  }

  private respond(messages: BaseMessage[]) {
    return this.script(
      this.offered,
      messages.map(({ content }) => content),
    );
  }
}
