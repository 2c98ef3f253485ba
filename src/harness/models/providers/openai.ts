import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { z } from "zod";
import { asText } from "../../../core/json.js";
import { missingPeer } from "../../../core/missing-peer.js";
import type { Message } from "../model.js";
import { type Ask, type ClientOptions, NO_ARGUMENTS, type Provider, type ProviderReply } from "./provider.js";

/** OpenAI's reasoning models refuse `max_tokens`, while some compatible servers know no other name for it. */
const OPENAI_ITSELF = /\.(openai|azure)\.com$/;

const call = z.object({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});
const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(call).nullish(),
  }),
});
const completion = z.object({
  choices: z.tuple([choice]),
  usage: z
    .object({ prompt_tokens: z.int().positive(), completion_tokens: z.int().nonnegative() })
    .optional()
    .catch(undefined),
});

/** Chat Completions, which Ollama, vLLM and llama.cpp serve too. */
export const openai: Provider = {
  baseUrl: "https://api.openai.com/v1",
  baseUrlEnv: "OPENAI_BASE_URL",
  keyEnv: "OPENAI_API_KEY",
  async connect(options: ClientOptions): Promise<Ask> {
    const { default: OpenAI } = await import("openai").catch(missingPeer("this model", "openai"));
    const isOpenAi = OPENAI_ITSELF.test(new URL(options.baseURL).hostname);
    const client = new OpenAI({ ...options, ...(!isOpenAi && { organization: null, project: null }) });
    return async ({ model, messages, tools, sampling, maxTokens, signal }) => {
      const functions = tools.map(({ name, description, parameters = NO_ARGUMENTS }) => ({
        type: "function" as const,
        function: { name, description, parameters },
      }));
      const body = {
        ...sampling,
        model,
        messages: withImageParts(messages),
        ...(functions.length > 0 && { tools: functions }),
        [isOpenAi ? "max_completion_tokens" : "max_tokens"]: maxTokens,
      };
      return readReply(await client.chat.completions.create(body, { signal }), messages.length);
    };
  },
};

/** Only a user's message may hold images, and none may stand between the results of one turn's calls. */
function withImageParts(messages: readonly Message[]): ChatCompletionMessageParam[] {
  const waiting: string[] = [];
  return messages.flatMap((message, index) => {
    if (message.role === "assistant") return [message as ChatCompletionMessageParam];
    const { images = [], ...text } = message;
    waiting.push(...images);
    if (waiting.length === 0 || messages[index + 1]?.role === "tool") return [text];
    const content = waiting.splice(0).map((url) => ({ type: "image_url" as const, image_url: { url } }));
    return [text, { role: "user", content }];
  });
}

function readReply(body: unknown, turn: number): ProviderReply {
  const { data } = completion.safeParse(body);
  if (!data) throw new Error(`the reply is not a chat completion: ${asText(body)}`);
  const [{ message, finish_reason: reason }] = data.choices;
  const toolCalls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: args } }, index) => ({
    id: id || `call_${turn}_${index}`,
    type: "function" as const,
    function: { name, arguments: asText(args || {}) },
  }));
  // A server that announces calls and gives none has lost them.
  const ended = reason === "stop" || (reason === "tool_calls" && toolCalls.length > 0);
  return {
    text: message.content || message.refusal || "",
    toolCalls,
    tokens: data.usage && { input: data.usage.prompt_tokens, output: data.usage.completion_tokens },
    cutShort: message.refusal ? "refusal" : ended ? undefined : (reason ?? "no reason given"),
  };
}
