import { randomUUID } from "node:crypto";
import { type FetchHandler, HttpError, readJsonBody } from "../../../gateway/http/index.js";
import { formatAt, formatEvents, objectAt, type Reply, responses } from "../../../wire/index.js";
import type { Model } from "../../models/model.js";
import { toCall, toMessages } from "./conversation.js";
import { StoredResponses } from "./stored-responses.js";

export const MAX_BODY_BYTES = 32 * 2 ** 20;

/** Serves a model as OpenAI and Anthropic do, streamed or not. It throws what it cannot answer. */
export function serveModel(model: Model): FetchHandler {
  const stored = new StoredResponses();
  return async (http) => {
    const format = formatAt(new URL(http.url).pathname);
    if (!format) throw new HttpError(404, "not_served", "The harness serves Chat Completions, Responses and Messages.");
    const given = objectAt(await readJsonBody(http, MAX_BODY_BYTES), "The body");
    const body = format === responses ? stored.expand(given) : given;
    const { messages, tools, providerTools, stream } = format.readRequest(body);
    if (providerTools.length > 0) {
      throw new Error(`the provider would run "${providerTools[0]}", and nothing can watch that`);
    }

    const { text, toolCalls, usage } = await model.complete({ messages: toMessages(messages), tools });
    const reply: Reply = {
      id: randomUUID().replaceAll("-", ""),
      model: String(body.model),
      text,
      calls: toolCalls.map(toCall),
      usage: usage && { input: usage.inputTokens, output: usage.outputTokens },
    };
    const whole = format.writeReply(reply);
    if (format === responses) stored.keep(body, whole);
    if (!stream) return Response.json(whole);
    return new Response(formatEvents(format.writeStream(reply)), { headers: { "content-type": "text/event-stream" } });
  };
}
