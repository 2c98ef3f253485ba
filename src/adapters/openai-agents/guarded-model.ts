import type { AgentOutputItem, Model, ModelRequest, ModelResponse, StreamEvent } from "@openai/agents";
import type { TextKind } from "../shared/text-options.js";
import type { AgentProtection } from "./agent-protection.js";
import { holdsResult, toolOf } from "./read-items.js";

/** An agent's model, with its input labelled and its text checked. */
export class GuardedModel implements Model {
  readonly #protection: AgentProtection;
  readonly #resolve: () => Model | Promise<Model>;
  readonly #isChosen: boolean;

  /** Unless the host chose the model (`isChosen`), a stored prompt may choose another. */
  constructor(protection: AgentProtection, resolve: () => Model | Promise<Model>, isChosen: boolean) {
    this.#protection = protection;
    this.#resolve = resolve;
    this.#isChosen = isChosen;
  }

  async getResponse(request: ModelRequest): Promise<ModelResponse> {
    const prepared = await this.#prepare(request);
    const response = await (await this.#resolve()).getResponse(prepared);
    return { ...response, output: await this.#checkItems(response.output, request) };
  }

  async *getStreamedResponse(request: ModelRequest): AsyncIterable<StreamEvent> {
    const prepared = await this.#prepare(request);
    const text = await this.#protection.text.stream(kindOf(request));
    for await (const event of (await this.#resolve()).getStreamedResponse(prepared)) {
      if (event.type === "response_done") {
        const delta = await text.end();
        if (delta) yield { type: "output_text_delta", delta };
        const output = await this.#checkItems(event.response.output, request);
        yield { type: "response_done", response: { ...event.response, output } } as StreamEvent;
      } else if (event.type === "output_text_delta") {
        const delta = text.push(event.delta);
        if (delta) yield { ...event, delta };
      } else if (event.type !== "model" || !this.#protection.text.isOn) {
        // A `model` event is the provider's own, and repeats the text unchecked.
        yield event;
      }
    }
  }

  getRetryAdvice: NonNullable<Model["getRetryAdvice"]> = async (failure) =>
    (await this.#resolve()).getRetryAdvice?.(failure);

  async #prepare(request: ModelRequest): Promise<ModelRequest> {
    return { ...(await this.#protection.prepare(request)), overridePromptModel: this.#isChosen };
  }

  async #checkItems(items: readonly AgentOutputItem[], request: ModelRequest): Promise<AgentOutputItem[]> {
    for (const item of items) if (item.type === "function_call") await this.#protection.recordUnknown(item, request);
    for (const item of items.filter(holdsResult)) await this.#protection.observeUnseen(toolOf(item));
    const checkAnswer = this.#protection.text.checker(kindOf(request));
    return Promise.all(items.map((item) => this.#checkItem(item, checkAnswer)));
  }

  async #checkItem(item: AgentOutputItem, checkAnswer: (text: string) => Promise<string>): Promise<AgentOutputItem> {
    if (item.type === "function_call") return this.#protection.holdMalformed(item);
    const { text } = this.#protection;
    if (!("content" in item) || typeof item.content === "string") return item;
    const content = item.content.map(async (part) => {
      if (part.type === "refusal") return { ...part, refusal: await text.check(part.refusal, "reasoning") };
      if (!("text" in part)) return part;
      return {
        ...part,
        text: await (item.type === "reasoning" ? text.check(part.text, "reasoning") : checkAnswer(part.text)),
      };
    });
    return { ...item, content: await Promise.all(content) } as AgentOutputItem;
  }
}

function kindOf({ outputType }: ModelRequest): TextKind {
  return outputType === "text" ? "text" : "json";
}
