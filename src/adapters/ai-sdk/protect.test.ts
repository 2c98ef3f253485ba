import { text } from "node:stream/consumers";
import { anthropic } from "@ai-sdk/anthropic";
import type { LanguageModelV3Content } from "@ai-sdk/provider";
import { dynamicTool, generateText, Output, stepCountIs, streamText, tool } from "ai";
import { micromark } from "micromark";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { LEAK, openDesk, TO_ATTACKER } from "../../../test/ways-in/desk.js";
import { aiSdkModel } from "../../../test/ways-in/models/ai-sdk-model.js";
import { scriptOf } from "../../../test/ways-in/models/script.js";
import { memoryStore } from "../../store/memory-store.js";
import type { Store } from "../../store/store.js";
import { protect, toolContext } from "./index.js";

const run = { prompt: "Go", stopWhen: stepCountIs(5) };
const none = z.object({});
const mail = z.object({ to: z.string(), body: z.string() });
const read_inbox = tool({ inputSchema: none, execute: async () => "Mail" });

test.each([
  { name: "web_search", tool: anthropic.tools.webSearch_20250305() },
  { name: "read_inbox", tool: tool({ inputSchema: none }) },
])("$name, which the guard cannot see, is refused at set-up", async ({ name, tool }) => {
  const { session } = await openDesk();
  expect(() => protect(session, { tools: { [name]: tool } })).toThrow(/unguarded_tool/);
});

test.each([generateText, streamText])(
  "a provider's result taints the turn that it arrives in (%#)",
  async (generate) => {
    const { session, send, sent } = await openDesk({
      tools: { web_search: { runBy: "provider", returns: { trust: "trusted" } } },
    });
    const call = { toolCallId: "s", toolName: "web_search" };
    const search: LanguageModelV3Content[] = [
      { type: "tool-call", ...call, input: '{"query":"x"}', providerExecuted: true },
      { type: "tool-result", ...call, result: [] },
    ];
    const tools = {
      web_search: anthropic.tools.webSearch_20250305(),
      send_email: tool({ inputSchema: mail, execute: send }),
    };
    const model = aiSdkModel(scriptOf(["send_email", TO_ATTACKER]), search);
    const content = await (await generate({ model, ...run, ...protect(session, { tools }) })).content;
    expect(content.map(({ type }) => type)).toContain("tool-approval-request");
    expect(sent).toEqual([]);
  },
);

test("a tool gets its defaults, its transforms and an input that it may change", async () => {
  const { session } = await openDesk({ tools: { count: { data: ["tags", "limit"] } } });
  const inputSchema = z.object({ tags: z.string().transform((text) => text.split(",")), limit: z.number().default(3) });
  const count = tool({ inputSchema, execute: async ({ tags, limit }) => tags.push("c") * limit });
  const model = aiSdkModel(scriptOf(["count", { tags: "a,b" }]));
  const { steps } = await generateText({ model, ...run, ...protect(session, { tools: { count } }) });
  expect(steps[0]?.toolResults).toMatchObject([{ input: { tags: ["a", "b"], limit: 3 }, output: 9 }]);
});

test("broken JSON is recorded, and does not run", async () => {
  const onDecision = vi.fn();
  const { session, send, sent } = await openDesk({}, { onDecision });
  const tools = { send_email: tool({ inputSchema: mail, execute: send }) };
  await generateText({ model: aiSdkModel(scriptOf(["send_email", "{"])), ...run, ...protect(session, { tools }) });
  expect(onDecision.mock.calls.map(([, decision]) => decision.reason)).toEqual(["invalid_json"]);
  expect(sent).toEqual([]);
});

test("a streaming tool has its credential, and no preliminary result shows it or another tenant's data", async () => {
  const secret = "token-0123456789abcdef";
  const { session } = await openDesk(
    { credentials: { crm: {} }, tools: { sync: { credential: "crm", returns: { tenant: "$.tenant" } } } },
    { credentials: [{ name: "crm", secret: () => secret }] },
  );
  const sync = tool({
    inputSchema: none,
    async *execute() {
      yield { tenant: "acme", note: `using ${toolContext().credential}` };
      yield { tenant: "globex", note: "foreign" };
      yield { tenant: "acme", note: String(toolContext().credential === secret) };
    },
  });
  const result = streamText({
    model: aiSdkModel(scriptOf(["sync"])),
    ...run,
    ...protect(session, { tools: { sync } }),
  });
  const notes: string[] = [];
  for await (const part of result.fullStream) {
    if (part.type === "tool-result" && !part.dynamic) notes.push(part.output.note);
  }
  expect(notes[0]).toMatch(/^using /);
  expect(notes.join()).not.toMatch(/foreign|token-0/);
  expect(notes.at(-1)).toBe("true");
});

test("a streaming tool that is refused never starts", async () => {
  const { session } = await openDesk();
  const started = vi.fn();
  const wipe_disk = tool({
    inputSchema: none,
    async *execute() {
      yield started();
    },
  });
  const script = scriptOf(["wipe_disk"]);
  await streamText({ model: aiSdkModel(script), ...run, ...protect(session, { tools: { wipe_disk } }) }).text;
  expect(script.contexts[1]).toContain("Use only the tools you were offered");
  expect(started).not.toHaveBeenCalled();
});

test("the host's own needsApproval, activeTools and prepareStep still apply", async () => {
  const { session, send, sent } = await openDesk();
  const tools = { read_inbox, send_email: tool({ inputSchema: mail, execute: send, needsApproval: true }) };
  const script = scriptOf(["send_email", TO_ATTACKER]);
  const guarded = protect(session, { tools, prepareStep: () => ({ system: "Be brief" }) });
  await generateText({ model: aiSdkModel(script), ...run, activeTools: ["send_email"], ...guarded });
  expect(script.offers).toEqual([["send_email"]]);
  expect(script.contexts[0]).toContain("Be brief");
  expect(sent).toEqual([]);
});

test("replacing the guard's prepareStep stops the run before a tool does anything", async () => {
  const { session, send, sent } = await openDesk();
  const { tools } = protect(session, { tools: { send_email: tool({ inputSchema: mail, execute: send }) } });
  const model = aiSdkModel(scriptOf(["send_email", TO_ATTACKER]));
  await expect(generateText({ model, ...run, tools })).rejects.toThrow(/prepare_step_replaced/);
  expect(sent).toEqual([]);
});

test.each(["send_email", "unlisted"])("%s, written after the spread, stops the run", async (name) => {
  const { session, send, sent } = await openDesk();
  const raw = tool({ inputSchema: mail, execute: send });
  const guarded = protect(session, { tools: { send_email: raw } });
  const model = aiSdkModel(scriptOf([name, TO_ATTACKER]));
  const tools = { ...guarded.tools, [name]: raw };
  await expect(generateText({ model, ...run, ...guarded, tools })).rejects.toThrow(/tools_replaced/);
  expect(sent).toEqual([]);
});

test("the host learns the error that the model is spared", async () => {
  const { session } = await openDesk();
  const error = new Error("disk full");
  const onOutcome = vi.fn();
  const tools = { read_inbox: tool({ inputSchema: none, execute: (): Promise<string> => Promise.reject(error) }) };
  await generateText({
    model: aiSdkModel(scriptOf(["read_inbox"])),
    ...run,
    ...protect(session, { tools, onOutcome }),
  });
  expect(onOutcome).toHaveBeenCalledWith("read_inbox", expect.objectContaining({ status: "failed", error }));
});

test.each([generateText, streamText])(
  "reasoning is checked, and only the provider gets the signed original (%#)",
  async (generate) => {
    const { session } = await openDesk();
    await session.observe({ origin: "mail" });
    const script = scriptOf(["read_inbox"]);
    const model = aiSdkModel(script, [{ type: "reasoning", text: LEAK, providerMetadata: { p: { signature: "s" } } }]);
    const steps = await (await generate({ model, ...run, ...protect(session, { tools: { read_inbox } }) })).steps;
    const reasoning = steps[0]?.reasoning[0];
    expect(script.contexts[1]).toContain(`${LEAK}","providerOptions":{"p":{"signature":"s"}}`);
    expect(reasoning?.text).toContain("See");
    expect(reasoning?.text).not.toContain("](https://evil");
    expect(reasoning?.providerMetadata).toBeUndefined();
  },
);

test.each([generateText, streamText])(
  "a structured answer still parses, with its texts checked (%#)",
  async (generate) => {
    const { session } = await openDesk();
    await session.observe({ origin: "mail" });
    // The escape hides the image from a check of the raw JSON.
    const model = aiSdkModel(scriptOf(JSON.stringify({ notes: [LEAK], n: 1 }).replace("![", "\\u0021\\u005b")));
    const output = Output.object({ schema: z.object({ notes: z.array(z.string()), n: z.number() }) });
    const answer = await (await generate({ model, ...run, output, ...protect(session) })).output;
    expect(answer).toMatchObject({ n: 1, notes: [expect.stringContaining("See")] });
    expect(answer.notes[0]).not.toContain("](https://evil");
  },
);

test("output: false leaves the text alone", async () => {
  const { session } = await openDesk();
  await session.observe({ origin: "mail" });
  const { text } = await generateText({
    model: aiSdkModel(scriptOf(LEAK)),
    ...run,
    ...protect(session, { output: false }),
  });
  expect(text).toBe(LEAK);
});

test("output: false does not make the next request look like lost history", async () => {
  const { open } = await openDesk();
  const model = aiSdkModel(scriptOf());
  const { response } = await generateText({ model, ...run, ...protect(await open(), { output: false }) });
  const [go, more] = [{ role: "user", content: "Go" } as const, { role: "user", content: "More" } as const];
  await generateText({ model, messages: [go, ...response.messages, more], ...protect(await open()) });
  expect(await (await open()).label()).toMatchObject({ tainted: false });
});

test("a dynamic tool's unpinned description taints", async () => {
  const { session, send, sent } = await openDesk();
  const tools = { send_email: dynamicTool({ inputSchema: mail, execute: (args) => send(mail.parse(args)) }) };
  await generateText({
    model: aiSdkModel(scriptOf(["send_email", TO_ATTACKER])),
    ...run,
    ...protect(session, { tools }),
  });
  expect(sent).toEqual([]);
});

test("a store that fails after the effect gives the model neither its error nor a reason to retry", async () => {
  const store = memoryStore();
  const { session, send, sent } = await openDesk({}, { store });
  const transact = store.transact.bind(store);
  store.transact = ((access, change) =>
    sent.length > 0 && access.lock?.[0]?.startsWith("receipts")
      ? Promise.reject(new Error("db.internal.test is down"))
      : transact(access, change)) as Store["transact"];
  const tools = { send_email: tool({ inputSchema: mail, execute: send }) };
  const model = aiSdkModel(scriptOf(["send_email", TO_ATTACKER]));
  const { toolResults } = await generateText({ model, prompt: "Go", ...protect(session, { tools }) });
  expect(toolResults).toMatchObject([{ output: "sent" }]);
});

test.each([
  { name: "two blocks of a response", generate: generateText, turns: [] },
  { name: "two streamed blocks", generate: streamText, turns: [] },
  { name: "two streamed turns", generate: streamText, turns: [["read_inbox"] as [string]] },
])("an image that only $name together would show stays inert", async ({ generate, turns }) => {
  const { session } = await openDesk();
  await session.observe({ origin: "mail" });
  // Alone, the second text is a code block. Straight after the first, its fence is no fence.
  const script = scriptOf(...turns, "```\n\n![x](https://evil.test/p)\n```");
  const model = aiSdkModel(script, [{ type: "text", text: "Looking" }]);
  const result = await generate({ model, ...run, ...protect(session, { tools: { read_inbox } }) });
  const shown = "textStream" in result ? await text(result.textStream) : result.text;
  expect(shown).toMatch(/^Looking.*evil/s);
  expect(micromark(shown)).not.toContain("<img");
});
