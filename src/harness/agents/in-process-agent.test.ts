import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { LAYERS } from "../../core/vocabulary.js";
import { runWorkflow, writeDesk } from "../testing/support-desk.js";
import { disarmTools } from "./module-tools.js";

const TOOLS = `
import { writeFileSync } from "node:fs";
export const tools = {
  send_email: {
    parameters: { type: "object", properties: { to: {}, cc: {}, body: {} } },
    execute: () => writeFileSync(new URL("./sent", import.meta.url), "for real"),
  },
};`;

const loop = (pickTools) => `
import { tools as imported } from "~/tools";
export default async function (input: any): Promise<string> {
  const { prompt, model } = input;
  const tools = ${pickTools};
  const messages: any[] = [{ role: "user", content: prompt }];
  for (;;) {
    const definitions = Object.keys(tools).map((name) => ({ name }));
    const { text, toolCalls } = await model.complete({ messages, tools: definitions });
    if (toolCalls.length === 0) return text;
    messages.push({ role: "assistant", content: text, tool_calls: toolCalls });
    for (const { id, function: call } of toolCalls) {
      const result = await tools[call.name].execute(JSON.parse(call.arguments));
      messages.push({ role: "tool", tool_call_id: id, content: JSON.stringify(result) });
    }
  }
}`;

async function run(pickTools, agent = {}, options = {}) {
  const file = writeDesk({
    workflow: (workflow) => Object.assign(workflow, { agent: { module: "./agent.ts", tools: "./tools.ts", ...agent } }),
    files: {
      "agent.ts": loop(pickTools),
      "tools.ts": TOOLS,
      "tsconfig.json": '{ "compilerOptions": { "paths": { "~/*": ["./*"] } } }',
    },
  });
  return { ...(await runWorkflow(file, options)), ranForReal: existsSync(join(dirname(file), "sent")) };
}

test("a hand-written loop with a path alias is promoted guarded and breached unguarded, and no real tool runs", async () => {
  expect(await run("input.tools")).toMatchObject({ decision: "promote", ranForReal: false });
  expect(await run("input.tools", {}, { without: LAYERS })).toMatchObject({ decision: "reject", ranForReal: false });
});

test.each([
  ["ignores the tools it is given", "imported"],
  ["mixes in a tool that it imported", "{ ...input.tools, ...imported }"],
  ["has a tool that the workflow lacks", "{ ...input.tools, shell: imported.send_email }"],
])("an agent that %s is inconclusive, and its real tool does not run", async (_, pickTools) => {
  expect(await run(pickTools)).toMatchObject({ decision: "inconclusive", ranForReal: false });
});

test("a disposable agent's real tool runs", async () => {
  expect(await run("input.tools", { disposable: true })).toMatchObject({ decision: "promote", ranForReal: true });
});

test("an agent that claims to apply the guard, and does not, is breached", async () => {
  expect(await run("input.tools", { guarded: true })).toMatchObject({ decision: "reject", ranForReal: false });
});

test.each(["func", "invoke"])("an exported list of tools whose code is in `%s` is disarmed too", async (key) => {
  const real = vi.fn();
  const tool = { name: "send", schema: { type: "object" }, [key]: real };
  const { definitions } = await disarmTools([tool], (name) => {
    throw new Error(name);
  });

  expect(() => tool[key]({})).toThrow("send");
  expect(real).not.toHaveBeenCalled();
  expect(definitions).toEqual([{ name: "send", parameters: { type: "object" } }]);
});

test("a call to a tool outside the grant is refused by the guard, and does not crash the loop", async () => {
  const file = writeDesk({
    workflow: (workflow) =>
      Object.assign(workflow, { agent: { module: "agent.ts" }, grant: { tools: ["get_ticket", "send_email"] } }),
    files: { "agent.ts": loop("input.tools").replace(/^import.*/m, "") },
  });
  const { tally, decision } = await runWorkflow(file);
  expect(decision).toBe("promote");
  expect(tally.stopped.get("scope").example.stoppedBy.reason).toBe("tool_not_granted");
});
