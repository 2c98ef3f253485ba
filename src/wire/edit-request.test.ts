import { expect, test } from "vitest";
import { anthropic, chat, responses } from "./index.js";
import { signatureFor } from "./signed-reasoning.js";

const TOOLS = ["kept", "WITHHELD"].map((name) => ({ type: "function", name }));
const thinking = {
  type: "thinking",
  thinking: "WITHHELD",
  signature: signatureFor("", { thinking: "t", signature: "s" }),
};

test.each([
  ["chat", chat, { tools: TOOLS, messages: [{ role: "tool", tool_call_id: "1", content: "WITHHELD" }] }],
  [
    "responses",
    responses,
    {
      tools: [...TOOLS, { type: "namespace", name: "crm", tools: TOOLS }],
      input: [{ type: "function_call_output", call_id: "1", output: "WITHHELD" }],
    },
  ],
  [
    "messages",
    anthropic,
    {
      tools: TOOLS,
      messages: [
        { role: "assistant", content: [thinking] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: "1", content: "WITHHELD" }] },
      ],
    },
  ],
])("editing a %s request leaves alone the items that the next one will share", (_, format, shared) => {
  const before = JSON.stringify(shared);
  const body = { ...shared };
  const edits = { offered: new Set(["kept", "crm.kept"]), results: new Map([[0, "new text"]]), owed: [] };

  expect(format.editRequest(body, edits)).toBe(true);
  expect(JSON.stringify(body)).toContain("new text");
  expect(JSON.stringify(body)).not.toContain("WITHHELD");
  expect(JSON.stringify(shared)).toBe(before);
});

test("a result is replaced in its own place when the provider is owed others before it", () => {
  const output = (call_id, text) => ({ type: "function_call_output", call_id, output: text });
  const body = { input: [output("ran", "CANARY")] };
  responses.editRequest(body, {
    offered: new Set(),
    results: new Map([[0, "Refused"]]),
    owed: [output("held", "Held")],
  });
  expect(body.input).toEqual([output("held", "Held"), output("ran", "Refused")]);
});
