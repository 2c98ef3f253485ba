import type { ProviderMetadata, wrapLanguageModel } from "ai";
import type { Protection } from "../shared/protection.js";
import type { TextStream } from "../shared/text-check.js";
import type { TextKind } from "../shared/text-options.js";

export type Model = ReturnType<typeof wrapLanguageModel>;
type Prompt = Parameters<Model["doGenerate"]>[0]["prompt"];
type Part = Awaited<ReturnType<Model["doGenerate"]>>["content"][number];
type StreamPart = Awaited<ReturnType<Model["doStream"]>>["stream"] extends ReadableStream<infer Item> ? Item : never;
type BlockPart = Extract<StreamPart, { type: `${"text" | "reasoning"}-${"delta" | "end"}` }>;

interface Block {
  readonly type: "text" | "reasoning";
  readonly id: string;
  readonly stream: TextStream;
  written: string;
  shown: string;
  metadata: ProviderMetadata | undefined;
}

/** Checks what a model produces, whole or streamed. */
export class PartCheck {
  readonly #protection: Protection;
  /** Reasoning as the provider signed it, by the text that was shown in its place. */
  readonly #signed = new Map<string, { text: string; providerOptions: ProviderMetadata | undefined }>();

  constructor(protection: Protection) {
    this.#protection = protection;
  }

  async check(parts: readonly Part[], answer: TextKind): Promise<Part[]> {
    // The texts are rendered together, so a provider's result taints them all.
    for (const part of parts) await this.#observeProvider(part);
    const { text } = this.#protection;
    const checkers = { text: text.checker(answer), reasoning: text.checker("reasoning") };
    const checked = parts.map(async (part) => {
      if (part.type !== "text" && part.type !== "reasoning") return part;
      const shown = await checkers[part.type](part.text);
      const block = { type: part.type, written: part.text, shown, metadata: part.providerMetadata };
      return { ...part, text: shown, providerMetadata: this.#metadataFor(block) };
    });
    return Promise.all(checked);
  }

  stream(answer: TextKind): TransformStream<StreamPart, StreamPart> {
    const { text } = this.#protection;
    const blocks = new Map<string, Block>();
    type Controller = TransformStreamDefaultController<StreamPart>;

    const close = async (key: string, block: Block, controller: Controller): Promise<void> => {
      blocks.delete(key);
      const { type, id } = block;
      const delta = await block.stream.end();
      block.shown += delta;
      if (delta) controller.enqueue({ type: `${type}-delta`, id, delta });
      controller.enqueue({ type: `${type}-end`, id, providerMetadata: this.#metadataFor(block) });
    };
    const closeAll = async (controller: Controller): Promise<void> => {
      for (const [key, block] of blocks) await close(key, block, controller);
    };

    return new TransformStream({
      transform: async (part, controller) => {
        await this.#observeProvider(part);
        if (part.type === "finish") await closeAll(controller);
        if (!isBlockPart(part)) return controller.enqueue(part);

        const type = part.type.startsWith("text") ? "text" : "reasoning";
        const key = `${type}:${part.id}`;
        const block =
          blocks.get(key) ?? newBlock(type, part.id, await text.stream(type === "text" ? answer : "reasoning"));
        blocks.set(key, block);
        block.metadata = part.providerMetadata ?? block.metadata;
        if (!("delta" in part)) return close(key, block, controller);
        const delta = block.stream.push(part.delta);
        block.written += part.delta;
        block.shown += delta;
        if (delta) controller.enqueue({ type: part.type, id: part.id, delta });
      },
      flush: closeAll,
    });
  }

  /** Gives the provider back its reasoning as it signed it, which some need to go on after a tool call. */
  restoreReasoning(prompt: Prompt): Prompt {
    if (this.#signed.size === 0) return prompt;
    return prompt.map((message) => {
      if (message.role !== "assistant") return message;
      const content = message.content.map((part) =>
        part.type === "reasoning" ? { ...part, ...this.#signed.get(part.text) } : part,
      );
      return { ...message, content };
    });
  }

  /** A provider rejects a signature on changed reasoning, but only skips reasoning that has none. */
  #metadataFor({ type, written, shown, metadata }: Omit<Block, "id" | "stream">): ProviderMetadata | undefined {
    if (type === "text" || written === shown) return metadata;
    this.#signed.set(shown, { text: written, providerOptions: metadata });
    return undefined;
  }

  /** The provider's own tools put content before the model in the middle of its turn. */
  async #observeProvider(part: Part | StreamPart): Promise<void> {
    if (part.type === "tool-result" || (part.type === "tool-call" && part.providerExecuted)) {
      await this.#protection.observeUnseen(part.toolName);
    }
    // A cited source adds no class of its own: it comes from a search, or from content that is already labelled.
    if (part.type === "source") await this.#protection.session.observe({ origin: "a cited source", class: "public" });
  }
}

function isBlockPart(part: StreamPart): part is BlockPart {
  return /^(text|reasoning)-(delta|end)$/.test(part.type);
}

function newBlock(type: Block["type"], id: string, stream: TextStream): Block {
  return { type, id, stream, written: "", shown: "", metadata: undefined };
}
