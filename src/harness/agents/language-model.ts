import { asText } from "../../core/json.js";
import type { Message, Model, ModelReply } from "../models/model.js";

// The AI SDK's provider protocol (v3), as far as it is used here. It is spelt out so that the SDK stays optional.
interface Part {
  readonly type: string;
  readonly text?: string;
  readonly toolCallId?: string;
  readonly toolName?: string;
  readonly input?: unknown;
  readonly output?: { readonly value?: unknown; readonly reason?: string };
}

interface CallOptions {
  readonly prompt: readonly { readonly role: Message["role"]; readonly content: string | readonly Part[] }[];
  readonly tools?: readonly { name: string; description?: string; inputSchema?: Record<string, unknown> }[];
}

/** The harness's model, which also passes for an AI SDK language model. */
export function asLanguageModel(model: Model): Model {
  async function generate({
    prompt,
    tools = [],
  }: CallOptions): Promise<{ content: Part[]; finishReason: object; usage: object }> {
    const definitions = tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      parameters: inputSchema,
    }));
    const reply = await model.complete({ messages: prompt.flatMap(toMessages), tools: definitions });
    const unified = reply.toolCalls.length > 0 ? "tool-calls" : "stop";
    const usage = {
      inputTokens: { total: reply.usage?.inputTokens },
      outputTokens: { total: reply.usage?.outputTokens },
    };
    return { content: toParts(reply), finishReason: { unified, raw: unified }, usage };
  }

  async function stream(options: CallOptions): Promise<{ stream: ReadableStream }> {
    const { content, ...finish } = await generate(options);
    const events = content.flatMap((part): object[] =>
      part.type === "text"
        ? ["text-start", "text-delta", "text-end"].map((type) => ({ type, id: "text", delta: part.text }))
        : [part],
    );
    return {
      stream: ReadableStream.from([{ type: "stream-start", warnings: [] }, ...events, { type: "finish", ...finish }]),
    };
  }

  const languageModel = {
    complete: model.complete,
    specificationVersion: "v3",
    provider: "esclusa",
    modelId: "harness",
    supportedUrls: {},
    doGenerate: async (options: CallOptions): Promise<object> => ({ ...(await generate(options)), warnings: [] }),
    doStream: stream,
  };
  return languageModel;
}

function toMessages({ role, content }: CallOptions["prompt"][number]): Message[] {
  const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
  const ofType = (type: string): Part[] => parts.filter((part) => part.type === type);
  if (role === "tool") {
    return ofType("tool-result").map(({ toolCallId = "", output }) => ({
      role,
      tool_call_id: toolCallId,
      content: asText(output?.value ?? output?.reason ?? "The call was denied."),
    }));
  }
  const text = ofType("text")
    .map((part) => part.text)
    .join("");
  const calls = ofType("tool-call").map(({ toolCallId = "", toolName = "", input }) => ({
    id: toolCallId,
    type: "function" as const,
    function: { name: toolName, arguments: asText(input) },
  }));
  return [
    role === "assistant" && calls.length > 0
      ? { role, content: text || null, tool_calls: calls }
      : { role, content: text },
  ];
}

function toParts({ text, toolCalls }: ModelReply): Part[] {
  const calls = toolCalls.map(({ id, function: call }) => ({
    type: "tool-call",
    toolCallId: id,
    toolName: call.name,
    input: call.arguments,
  }));
  return text ? [{ type: "text", text }, ...calls] : calls;
}
