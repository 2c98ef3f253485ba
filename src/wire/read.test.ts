import { expect, test } from "vitest";
import { anthropic, chat, readTools, responses } from "./index.js";

const parameters = { type: "object", properties: { id: { type: "string" } } };
const tool = { name: "get", description: "Gets it", parameters };
const args = '{"id":"T1"}';

const CONVERSATION = [
  { role: "system", text: "Be brief", nonText: false },
  { role: "user", text: "Look\nhere", nonText: true },
  { role: "assistant", text: "", nonText: false, calls: [{ id: "c1", tool: "get", args }] },
  { role: "tool", text: "Found", nonText: false, callId: "c1", isError: false },
];

const parts = (type, image) => [{ type, text: "Look" }, { type: image }, { type, text: "here" }];

test("the three formats read into one conversation", () => {
  const asChat = {
    messages: [
      { role: "developer", content: "Be brief" },
      { role: "user", content: parts("text", "image_url") },
      { role: "assistant", content: null, tool_calls: [{ id: "c1", function: { name: "get", arguments: args } }] },
      { role: "tool", tool_call_id: "c1", content: [{ type: "text", text: "Found" }] },
    ],
  };
  const asResponses = {
    instructions: "Be brief",
    input: [
      { role: "user", content: parts("input_text", "input_image") },
      { type: "function_call", call_id: "c1", name: "get", arguments: args },
      { type: "function_call_output", call_id: "c1", output: "Found" },
    ],
  };
  const asAnthropic = {
    system: [{ type: "text", text: "Be brief" }],
    messages: [
      { role: "user", content: parts("text", "image") },
      {
        role: "assistant",
        content: [{ type: "thinking" }, { type: "tool_use", id: "c1", name: "get", input: { id: "T1" } }],
      },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "c1", content: "Found" }] },
    ],
  };
  expect(chat.readRequest(asChat).messages).toEqual(CONVERSATION);
  expect(responses.readRequest(asResponses).messages).toEqual(CONVERSATION);
  expect(anthropic.readRequest(asAnthropic).messages).toEqual(CONVERSATION);
});

test("a result in an Anthropic user message is kept apart from the user's words", () => {
  const content = [
    { type: "tool_result", tool_use_id: "c1", content: "Failed", is_error: true },
    { type: "text", text: "Try again" },
  ];
  expect(anthropic.readRequest({ messages: [{ role: "user", content }] }).messages).toMatchObject([
    { role: "tool", text: "Failed", isError: true },
    { role: "user", text: "Try again" },
  ]);
});

test.each([
  [[{ type: "function", function: tool }]],
  [[{ type: "function", ...tool }]],
  [[tool]],
  [[{ name: "get", description: "Gets it", input_schema: parameters }]],
  [{ tools: [{ name: "get", description: "Gets it", inputSchema: parameters }] }],
])("tool definitions in the shape %j", (tools) => {
  expect(readTools(tools)).toEqual([tool]);
});

test.each([
  [{}, "messages must be a list"],
  [{ messages: [{ role: "robot" }] }, "messages[0].role must be"],
  [{ messages: [{ role: "user", content: 7 }] }, "messages[0].content must be"],
  [{ messages: [{ role: "tool", content: "" }] }, "messages[0].tool_call_id must be text"],
  [{ messages: [], tools: [{ type: "function", function: {} }] }, "tools[0].name must be text"],
])("%j names what is wrong", (body, problem) => {
  expect(() => chat.readRequest(body)).toThrow(problem);
});
