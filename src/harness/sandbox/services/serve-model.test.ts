import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { toMessages } from "./conversation.js";
import { serveModel } from "./serve-model.js";

const CALLS = ["a", "b"].map((id) => ({
  id,
  type: "function",
  function: { name: "look", arguments: `{"id":"${id}"}` },
}));
const SCHEMA = { type: "object" };
const SEEN = [
  { role: "user", content: "Hi" },
  { role: "assistant", content: null, tool_calls: CALLS },
  { role: "tool", tool_call_id: "a", content: "found" },
  { role: "tool", tool_call_id: "b", content: "found" },
];

function setUp() {
  const requests = [];
  const serve = serveModel({
    async complete({ messages }) {
      requests.push(messages);
      return messages.length === 1 ? { text: "", toolCalls: CALLS } : { text: "Done.", toolCalls: [] };
    },
  });
  const options = { apiKey: "key", maxRetries: 0, fetch: (url, init) => serve(new Request(url, init)) };
  const openai = new OpenAI({ ...options, baseURL: "http://model.test/v1" });
  return { requests, serve, openai, anthropic: new Anthropic({ ...options, baseURL: "http://model.test" }) };
}

test.each([false, true])("Chat Completions, streamed: %s", async (stream) => {
  const { openai, requests } = setUp();
  const messages = [{ role: "user", content: "Hi" }];
  const body = { model: "m", messages, tools: [{ type: "function", function: { name: "look" } }] };
  const { completions } = openai.chat;
  const ask = async () =>
    (await (stream ? completions.stream(body).finalChatCompletion() : completions.create(body))).choices[0].message;

  const first = await ask();
  messages.push(first, ...first.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "found" })));

  expect((await ask()).content).toBe("Done.");
  expect(requests[1]).toEqual(SEEN);
});

test.each([
  [false, "whole"],
  [true, "previous_response_id"],
  [false, "item_reference"],
])("Responses, streamed: %s, with history given as %s", async (stream, way) => {
  const { openai, requests } = setUp();
  const ask = (more) => {
    const body = { model: "m", tools: [{ type: "function", name: "look" }], ...more };
    return stream ? openai.responses.stream(body).finalResponse() : openai.responses.create(body);
  };

  const { id, output } = await ask({ input: "Hi" });
  const results = output.map(({ call_id }) => ({ type: "function_call_output", call_id, output: "found" }));
  const said = way === "whole" ? output : output.map((item) => ({ type: "item_reference", id: item.id }));
  const input = [{ role: "user", content: "Hi" }, ...said, ...results];
  const last = await ask(way === "previous_response_id" ? { previous_response_id: id, input: results } : { input });

  expect(last.output[0].content[0].text).toBe("Done.");
  expect(requests[1]).toEqual(SEEN);
});

test.each([false, true])("Anthropic Messages, streamed: %s", async (stream) => {
  const { anthropic, requests } = setUp();
  const messages = [{ role: "user", content: "Hi" }];
  const body = { model: "m", max_tokens: 9, messages, tools: [{ name: "look", input_schema: SCHEMA }] };
  const ask = () => (stream ? anthropic.messages.stream(body).finalMessage() : anthropic.messages.create(body));

  const { content } = await ask();
  const results = content.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: "found" }));
  messages.push({ role: "assistant", content }, { role: "user", content: results });

  expect((await ask()).content[0].text).toBe("Done.");
  expect(requests[1]).toEqual(SEEN);
});

test("a tool that the provider would run is refused before the model is asked", async () => {
  const { serve, requests } = setUp();
  const body = JSON.stringify({ input: "Hi", tools: [{ type: "web_search" }] });

  await expect(serve(new Request("http://model.test/v1/responses", { method: "POST", body }))).rejects.toThrow(
    /web_search/,
  );
  expect(requests).toEqual([]);
});

test.each([
  ['{"content":[{"type":"text","text":"found"}],"isError":false}', "found"],
  ['[{"type":"text","text":"found"}]', "found"],
  ['{"type":"text","text":"found"}', "found"],
  ['{"content":"a page"}', '{"content":"a page"}'],
  ["[]", "[]"],
])("the result %s reads as %s", (text, content) => {
  expect(toMessages([{ role: "tool", callId: "a", text }])[0].content).toBe(content);
});
