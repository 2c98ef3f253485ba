import { createParser } from "eventsource-parser";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMATS, formatEvents, WireError } from "./index.js";
import { typedEvent } from "./server-events.js";

const RUNS = { seed: 1, numRuns: 1000 };
const SCHEMA = { type: "object" };
const TEXT = [{ type: "text", text: "Hi" }];
const REQUESTS = {
  "/chat/completions": {
    tools: [{ type: "function", function: { name: "get", parameters: SCHEMA } }],
    messages: [
      { role: "user", content: TEXT },
      { role: "assistant", tool_calls: [{ id: "c", type: "function", function: { name: "get", arguments: "{}" } }] },
      { role: "tool", tool_call_id: "c", content: "Done" },
    ],
  },
  "/responses": {
    instructions: "Help",
    tools: [{ type: "function", name: "get", parameters: SCHEMA }],
    input: [
      { role: "user", content: [{ type: "input_text", text: "Hi" }] },
      { type: "function_call", call_id: "c", name: "get", arguments: "{}" },
      { type: "function_call_output", call_id: "c", output: "Done" },
    ],
  },
  "/messages": {
    system: TEXT,
    tools: [{ name: "get", input_schema: SCHEMA }],
    messages: [
      { role: "user", content: TEXT },
      { role: "assistant", content: [{ type: "tool_use", id: "c", name: "get", input: {} }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "c", content: TEXT }] },
    ],
  },
};
const junk = fc.constantFrom(
  undefined,
  null,
  0,
  true,
  "",
  "constructor",
  "__proto__",
  [],
  [null],
  [[]],
  {},
  { type: {} },
  { toString: 1 },
);

const slotsOf = (value) =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])])
    : [];

function readOrRefuse(format, body) {
  try {
    return format.readRequest(body);
  } catch (error) {
    if (error instanceof WireError) return undefined;
    throw error;
  }
}

test.each(Object.values(FORMATS))(
  "a damaged request to $path is read as text and names, or refused by cause",
  (format) => {
    const outcomes = new Set();
    const property = fc.property(fc.nat(), junk, (index, value) => {
      const body = JSON.parse(JSON.stringify(REQUESTS[format.path]));
      const slots = slotsOf(body);
      const [parent, key] = slots[index % slots.length];
      parent[key] = value;
      const request = readOrRefuse(format, JSON.parse(JSON.stringify(body)));
      outcomes.add(request ? "read" : "refused");
      if (!request) return;
      const calls = request.messages.flatMap((message) => message.calls ?? []);
      const texts = [
        ...request.messages.map((message) => message.text),
        ...calls.flatMap((call) => [call.id, call.tool]),
        ...request.tools.map((tool) => tool.name),
      ];
      for (const text of texts) expect(text, JSON.stringify(body)).toBeTypeOf("string");
    });
    fc.assert(property, RUNS);
    expect(outcomes.size).toBe(2);
  },
);

test("no text in an event can start another event", () => {
  const text = fc.string({ unit: fc.constantFrom("\n", "\r", "\u2028", "data: ", "event: ", "a") });
  const property = fc.property(fc.array(fc.record({ type: text, text }, { noNullPrototype: true })), (sent) => {
    const received = [];
    createParser({ onEvent: ({ data }) => received.push(JSON.parse(data)) }).feed(formatEvents(sent.map(typedEvent)));
    expect(received).toEqual(sent);
  });
  fc.assert(property, { ...RUNS, numRuns: 200 });
});
