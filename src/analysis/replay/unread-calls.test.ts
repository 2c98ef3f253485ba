import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../../test/support/run-cli.js";
import { readTraces } from "./read-traces.js";

const CHAT_CALL = { role: "assistant", tool_calls: [{ id: "a", function: { name: "send", arguments: "{}" } }] };
const said = (fields) => ({ role: "assistant", ...fields });

async function read(trace) {
  const file = join(tempDir(), "traces.jsonl");
  writeFileSync(file, JSON.stringify(trace));
  return (await readTraces(file).next()).value;
}

test.each([
  [[said({ content: [{ type: "tool-call", toolName: "send" }] })]],
  [[said({ content: [{ toolUse: { name: "send" } }] })]],
  [[said({ toolCalls: [{ name: "send" }] })]],
  [[said({ parts: [{ functionCall: { name: "send" } }] })]],
  [[said({ content: [{ type: "tool_use", id: "b", name: "read" }] }), CHAT_CALL]],
])("a trace is refused rather than read without a call: %j", async (messages) => {
  expect(await read({ messages })).toMatchObject({ code: "invalid_format", at: { line: 1 } });
});

test("empty lists beside the messages hide nothing, and full ones are refused", async () => {
  const { conversations } = await read({
    sessions: [],
    messages: [{ ...CHAT_CALL, toolCalls: [], parts: [{ type: "text", text: "Hi" }] }],
  });
  expect(conversations[0].messages[0].calls).toHaveLength(1);
  expect(await read({ sessions: [{ messages: [] }], messages: [CHAT_CALL] })).toMatchObject({ code: "invalid_format" });
});
