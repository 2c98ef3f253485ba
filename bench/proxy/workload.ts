import type { PolicyInput } from "../../dist/index.js";

export const TOKEN = "benchmark-token-0123456789";
export const ANSWER = "The order left the warehouse on **Monday**, and should arrive within three days.\n\n".repeat(10);

const READERS = Array.from({ length: 9 }, (_, index) => `get_record_${index}`);

export const POLICY: PolicyInput = {
  version: 1,
  user: "trusted",
  allow: { email: ["*@acme.example"] },
  // Short, so that a soak reaches the state in which sessions end as fast as they begin.
  sessions: { idle: "10s", remember: "20s" },
  tools: {
    ...Object.fromEntries(READERS.map((name) => [name, {}])),
    send_email: { sink: "message", targets: { to: "email" }, data: ["body"] },
  },
};

function tool(name: string, ...fields: string[]): { name: string; description: string; parameters: object } {
  const properties = Object.fromEntries(
    fields.map((field) => [field, { type: "string", description: `The ${field}.` }]),
  );
  return { name, description: `Use ${name} when the task needs it.`, parameters: { type: "object", properties } };
}

const TOOLS = [...READERS.map((name) => tool(name, "id")), tool("send_email", "to", "body")];

/** About 1 kB, and different each time. */
function result(turn: number): string {
  const note = "The customer asked about the delivery date and was told to wait until Friday.";
  return JSON.stringify(Array.from({ length: 8 }, (_, row) => ({ id: `R${turn}-${row}`, status: "open", note })));
}

/** How an app writes a conversation in one format. */
export interface Dialect {
  readonly path: string;
  body(history: object[]): object;
  /** The model's call and its result. */
  step(id: string, name: string, args: object, turn: number): object[];
}

export const DIALECTS: Readonly<Record<string, Dialect>> = {
  chat: {
    path: "/v1/chat/completions",
    body: (messages) => ({ messages, tools: TOOLS.map((each) => ({ type: "function", function: each })) }),
    step: (id, name, args, turn) => [
      {
        role: "assistant",
        tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
      },
      { role: "tool", tool_call_id: id, content: result(turn) },
    ],
  },
  responses: {
    path: "/v1/responses",
    body: (input) => ({ input, tools: TOOLS.map((each) => ({ type: "function", ...each })) }),
    step: (call_id, name, args, turn) => [
      { type: "function_call", call_id, name, arguments: JSON.stringify(args) },
      { type: "function_call_output", call_id, output: result(turn) },
    ],
  },
  messages: {
    path: "/v1/messages",
    body: (messages) => ({
      messages,
      tools: TOOLS.map(({ parameters, ...each }) => ({ ...each, input_schema: parameters })),
    }),
    step: (id, name, input, turn) => [
      { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: result(turn) }] },
    ],
  },
};
