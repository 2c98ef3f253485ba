import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { BaseChatModel, type BindToolsInput } from "@langchain/core/language_models/chat_models";
import { type AIMessage, AIMessageChunk, type BaseMessage, type MessageContent } from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import { type Runnable, RunnableBinding } from "@langchain/core/runnables";
import { EsclusaError } from "../../core/errors.js";
import type { Protection } from "../shared/protection.js";
import type { TextKind } from "../shared/text-options.js";
import { isProviderResult, isTextBlock, rewriteText } from "./message-content.js";

type Options = BaseChatModel["ParsedCallOptions"];

/**
 * A chat model whose text is checked before anyone hears of it. LangChain streams tokens through callbacks, past any
 * middleware, so the real model runs without the run's callbacks and this one reports in its place.
 */
export class GuardedChatModel extends BaseChatModel {
  readonly #protection: Protection;
  readonly #model: Runnable;
  readonly #kind: TextKind;

  constructor(protection: Protection, model: Runnable, kind: TextKind = "text") {
    super({});
    this.#protection = protection;
    this.#model = model;
    this.#kind = kind;
  }

  _llmType(): string {
    return "guarded";
  }

  override get profile(): BaseChatModel["profile"] {
    return (this.#model as BaseChatModel).profile ?? {};
  }

  override bindTools(tools: BindToolsInput[], options: object = {}): GuardedChatModel {
    const model = this.#model;
    const chat = (RunnableBinding.isRunnableBinding(model) ? model.bound : model) as BaseChatModel;
    if (!chat.bindTools)
      throw new EsclusaError("no_tool_calls", "this model cannot call tools", "use a chat model that has bindTools");
    const bound = chat.bindTools(tools, options);
    const configured = RunnableBinding.isRunnableBinding(model) ? bound.withConfig(model.config) : bound;
    return new GuardedChatModel(this.#protection, configured, "response_format" in options ? "json" : "text");
  }

  async _generate(messages: BaseMessage[], options: Options): Promise<ChatResult> {
    const message: BaseMessage = await this.#model.invoke(messages, { ...options, callbacks: [] });
    await this.#observe(message);
    await rewriteText(message, this.#protection.text.checker(this.#kind));
    return { generations: [{ message, text: message.text }] };
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    options: Options,
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    for await (const message of this.#checkedChunks(messages, options)) {
      const chunk = new ChatGenerationChunk({ message, text: message.text });
      yield chunk;
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
    }
  }

  async *#checkedChunks(messages: BaseMessage[], options: Options): AsyncGenerator<AIMessageChunk> {
    const stream = await this.#protection.text.stream(this.#kind);
    let contentOf = (text: string): MessageContent => text;
    let id: string | undefined;
    for await (const piece of await this.#model.stream(messages, { ...options, callbacks: [] })) {
      // A model that cannot stream yields one whole message.
      const chunk: AIMessageChunk = "concat" in piece ? piece : asChunk(piece);
      await this.#observe(chunk);
      await rewriteText(chunk, (text) => stream.push(text));
      const block = typeof chunk.content === "string" ? undefined : chunk.content.findLast(isTextBlock);
      if (block) contentOf = (text) => [{ type: "text", text, index: block.index }];
      id ??= chunk.id;
      yield chunk;
    }
    const rest = await stream.end();
    if (rest) yield new AIMessageChunk({ id, content: contentOf(rest) });
  }

  async #observe(message: BaseMessage): Promise<void> {
    if (message.contentBlocks.some(isProviderResult)) await this.#protection.observeUnseen("a tool");
  }
}

function asChunk(message: AIMessage): AIMessageChunk {
  const calls = message.tool_calls ?? [];
  const tool_call_chunks = calls.map(({ id, name, args }, index) => ({ id, name, index, args: JSON.stringify(args) }));
  return new AIMessageChunk({ ...message, tool_call_chunks });
}
