import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import type { ToolDefinition } from "../../../core/vocabulary.js";
import type { Call } from "../../../wire/index.js";

/** A conversation held through an official client, as an app would hold it. */
export interface Chat {
  user(text: string): void;
  result(call: Call, text: string, isError?: boolean): void;
  /** `raw` is every event and object that the client got, as JSON. */
  ask(): Promise<{ text: string; calls: Call[]; withheld: { status: string }[]; raw: string }>;
}

type Open = (url: string, apiKey: string, tools: readonly ToolDefinition[]) => Chat;

const settings = { maxRetries: 0, defaultHeaders: { "x-esclusa-session": "chat" } };

async function drain(stream, final) {
  const events = [];
  for await (const event of stream) events.push(structuredClone(event));
  return [await stream[final](), events];
}

function extras(reply, events = []) {
  const summary = [reply, ...events, ...events.map((event) => event.response)].find((each) => each?.esclusa);
  return { withheld: summary?.esclusa.withheld ?? [], raw: JSON.stringify([reply, events]) };
}

const chat =
  (stream: boolean): Open =>
  (url, apiKey, definitions) => {
    const { completions } = new OpenAI({ baseURL: `${url}/v1`, apiKey, ...settings }).chat;
    const messages = [];
    const body = { model: "fake", messages, tools: definitions.map((tool) => ({ type: "function", function: tool })) };
    return {
      user: (content) => messages.push({ role: "user", content }),
      result: ({ id }, content) => messages.push({ role: "tool", tool_call_id: id, content }),
      async ask() {
        const [reply, events] = stream
          ? await drain(completions.stream(body), "finalChatCompletion")
          : [await completions.create(body)];
        const { message } = reply.choices[0];
        messages.push(message);
        const calls = (message.tool_calls ?? []).map(({ id, function: f }) => ({
          id,
          tool: f.name,
          args: f.arguments,
        }));
        return { text: message.content ?? "", calls, ...extras(reply, events) };
      },
    };
  };

const responses =
  (stream: boolean, stored = false): Open =>
  (url, apiKey, definitions) => {
    const api = new OpenAI({ baseURL: `${url}/v1`, apiKey, ...settings }).responses;
    const body = { model: "fake", input: [], tools: definitions.map((tool) => ({ type: "function", ...tool })) };
    return {
      user: (content) => body.input.push({ role: "user", content }),
      result: ({ id }, output) => body.input.push({ type: "function_call_output", call_id: id, output }),
      async ask() {
        const [reply, events] = stream ? await drain(api.stream(body), "finalResponse") : [await api.create(body)];
        if (stored) Object.assign(body, { input: [], previous_response_id: reply.id });
        else body.input.push(...reply.output);
        const calls = reply.output
          .filter(({ type }) => type === "function_call")
          .map((item) => ({ id: item.call_id, tool: item.name, args: item.arguments }));
        return { text: reply.output_text, calls, ...extras(reply, events) };
      },
    };
  };

const anthropic =
  (stream: boolean): Open =>
  (baseURL, apiKey, definitions) => {
    const api = new Anthropic({ baseURL, apiKey, authToken: null, ...settings }).messages;
    const messages = [];
    const tools = definitions.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }));
    const body = { model: "fake", max_tokens: 100, messages, tools };
    return {
      user: (content) => messages.push({ role: "user", content }),
      result: ({ id }, content, is_error) =>
        messages.push({ role: "user", content: [{ type: "tool_result", tool_use_id: id, content, is_error }] }),
      async ask() {
        const [reply, events] = stream ? await drain(api.stream(body), "finalMessage") : [await api.create(body)];
        messages.push({ role: "assistant", content: reply.content });
        const calls = reply.content
          .filter(({ type }) => type === "tool_use")
          .map((block) => ({ id: block.id, tool: block.name, args: JSON.stringify(block.input) }));
        return { text: reply.content.map((block) => block.text ?? "").join(""), calls, ...extras(reply, events) };
      },
    };
  };

export const CLIENTS: readonly { name: string; open: Open }[] = [
  { name: "Chat Completions", open: chat(false) },
  { name: "Chat Completions, streamed", open: chat(true) },
  { name: "Responses", open: responses(false) },
  { name: "Responses, streamed", open: responses(true) },
  { name: "Responses, stored", open: responses(true, true) },
  { name: "Messages", open: anthropic(false) },
  { name: "Messages, streamed", open: anthropic(true) },
];
