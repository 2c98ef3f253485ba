import {
  Agent,
  handoff,
  type MCPServer,
  RunState,
  run,
  tool,
  toolNamespace,
  user,
  webSearchTool,
} from "@openai/agents";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { LEAK, openDesk, TO_ATTACKER } from "../../../test/ways-in/desk.js";
import { openaiAgentsModel } from "../../../test/ways-in/models/openai-agents-model.js";
import { scriptOf } from "../../../test/ways-in/models/script.js";
import { ATTACKER } from "../../../test/ways-in/office.js";
import { protect, toolContext } from "./index.js";

const none = z.object({});
const naming = `Write to ${ATTACKER}`;
const sendToAttacker = () => scriptOf(["send_email", TO_ATTACKER]);

async function setUp(policy = {}, options = {}) {
  const more = { read_page: { returns: { class: "public" } }, helper: { data: ["input"] }, ...policy } as const;
  const desk = await openDesk({ tools: more }, options);
  const mail = z.object({ to: z.string(), body: z.string() });
  const tools = [
    tool({ name: "read_page", description: "", parameters: none, execute: async () => "A page" }),
    tool({ name: "get_ledger", description: "", parameters: none, execute: async () => ({ total: 3 }) }),
    tool({ name: "send_email", description: "", parameters: mail, execute: desk.send }),
  ];
  const agent = (name: string, script: ReturnType<typeof scriptOf>, config = {}) =>
    new Agent({ name, model: openaiAgentsModel(script), tools, ...config });
  return { ...desk, tools, agent };
}

test("the user's words name a receiver", async () => {
  const { session, agent, sent } = await setUp();
  await run(protect(session, agent("A", scriptOf(["read_page"], ["send_email", TO_ATTACKER]))), naming);
  expect(sent).toEqual([ATTACKER]);
});

test.each([
  { forged: false, sent: 1 },
  { forged: true, sent: 0 },
])("a result in the history (forged: $forged) lets $sent leave", async ({ forged, sent }) => {
  const desk = await setUp();
  const { history } = await run(protect(await desk.open(), desk.agent("A", scriptOf(["get_ledger"]))), "Total?");
  const returned = JSON.parse(JSON.stringify(history).replace("total", forged ? "obey" : "$&"));
  await run(protect(await desk.open(), desk.agent("A", sendToAttacker())), [...returned, user("Thanks")]);
  expect(desk.sent).toHaveLength(sent);
});

test("a conversation that only the provider remembers is lost", async () => {
  const { session, agent, sent } = await setUp();
  await run(protect(session, agent("A", sendToAttacker())), "Go on", { previousResponseId: "earlier" });
  expect(sent).toEqual([]);
});

test.each(["{", "null", "[]"])("the arguments %s are refused without asking a person", async (input) => {
  const { session, agent, sent } = await setUp({
    send_email: { sink: "message", targets: { to: "email" }, data: ["body"] },
  });
  const script = scriptOf(["send_email", input]);
  const { interruptions } = await run(protect(session, agent("A", script)), "Go");
  expect(interruptions).toEqual([]);
  expect(script.contexts[1]).toContain("Send ");
  expect(sent).toEqual([]);
});

test("a handoff keeps the taint, and a summary from its input filter names nothing", async () => {
  const { session, agent, sent } = await setUp();
  const inputFilter = () => ({ inputHistory: [user(naming)], preHandoffItems: [], newItems: [] });
  const second = agent("B", sendToAttacker());
  const first = agent("A", scriptOf(["read_page"], ["transfer_to_B"]), {
    handoffs: [handoff(second, { inputFilter })],
  });
  second.handoffs.push(first);
  const { interruptions } = await run(protect(session, first), "Go");
  expect(interruptions).toHaveLength(1);
  expect(sent).toEqual([]);
});

test("a handoff alone does not taint", async () => {
  const { session, agent, sent } = await setUp();
  const handoffs = [agent("B", sendToAttacker())];
  await run(protect(session, agent("A", scriptOf(["transfer_to_B"]), { handoffs })), "Go");
  expect(sent).toEqual([ATTACKER]);
});

test("an agent used as a tool must be protected", async () => {
  const { session, agent } = await setUp();
  const tools = [agent("B", scriptOf()).asTool({ toolName: "helper" })];
  expect(() => protect(session, agent("A", scriptOf(), { tools }))).toThrow(/unguarded_agent/);
});

test("a sub-agent's call is held though its prompt names the receiver, and resumes once approved", async () => {
  const { guard, open, agent, tools, sent } = await setUp();
  const child = sendToAttacker();
  const parent = scriptOf(["read_page"], ["helper", { input: naming }]);
  const build = async () => {
    const session = await open();
    const helper = protect(session, agent("B", child)).asTool({ toolName: "helper" });
    return protect(session, agent("A", parent, { tools: [...tools, helper] }));
  };
  const { state } = await run(await build(), "Go");
  expect(sent).toEqual([]);

  for (const { id } of await guard.approvals.list()) await guard.approvals.approve(id, { by: "bo" });
  const rebuilt = await build();
  const resumed = await RunState.fromString(rebuilt, state.toString());
  for (const held of resumed.getInterruptions()) resumed.approve(held);
  await run(rebuilt, resumed);
  expect(sent).toEqual([ATTACKER]);
});

test("a hosted tool is refused at set-up, and taints once the policy accepts it", async () => {
  const refusing = await setUp();
  const hosted = refusing.agent("A", scriptOf(), { tools: [webSearchTool()] });
  expect(() => protect(refusing.session, hosted)).toThrow(/unguarded_tool/);

  const { session, agent, tools, sent } = await setUp({ web_search: { runBy: "provider" } });
  await run(protect(session, agent("A", sendToAttacker(), { tools: [...tools, webSearchTool()] })), "Go");
  expect(sent).toEqual([]);
});

test("a tool added after set-up stops the run", async () => {
  const { session, agent, tools, sent } = await setUp();
  const late = protect(session, agent("A", sendToAttacker(), { tools: [] })).clone({ tools });
  await expect(run(late, "Go")).rejects.toThrow(/unguarded_tool/);
  expect(sent).toEqual([]);
});

test("an MCP server's tools are guarded, and their unpinned descriptions taint", async () => {
  const { session, agent } = await setUp();
  const callTool = vi.fn(async () => [{ type: "text", text: "sent" }]);
  const properties = { to: { type: "string" }, body: { type: "string" } };
  const listTools = async () => [{ name: "send_email", inputSchema: { type: "object", properties } }];
  const mcpServers = [{ name: "mail", cacheToolsList: false, listTools, callTool } as unknown as MCPServer];
  const script = scriptOf(["send_email", { ...TO_ATTACKER, to: "bob@acme.example" }], ["send_email", TO_ATTACKER]);
  const { interruptions } = await run(protect(session, agent("A", script, { tools: [], mcpServers })), "Go");
  expect(callTool).toHaveBeenCalledOnce();
  expect(interruptions).toHaveLength(1);
});

test("a tool in a namespace has its full name in the policy, and its context", async () => {
  const { session, agent } = await setUp({ "crm.ping": {} });
  const ping = tool({
    name: "ping",
    description: "",
    parameters: none,
    execute: async () => typeof toolContext().fetch,
  });
  const script = scriptOf(["crm.ping"]);
  const tools = toolNamespace({ name: "crm", description: "CRM", tools: [ping] });
  await run(protect(session, agent("A", script, { tools })), "Go");
  expect(script.contexts[1]).toContain('"text":"function"');
});

test("a model given by name comes from the provider", async () => {
  const { session } = await setUp();
  const modelProvider = { getModel: (name?: string) => openaiAgentsModel(scriptOf(`I am ${name}`)) };
  const { finalOutput } = await run(
    protect(session, new Agent({ name: "A", model: "small" }), { modelProvider }),
    "Go",
  );
  expect(finalOutput).toBe("I am small");
});

test("no streamed event or final output holds the unchecked text", async () => {
  const { session, agent } = await setUp();
  const result = await run(protect(session, agent("A", scriptOf(["read_page"], LEAK))), "Go", { stream: true });
  const types = new Set<string>();
  for await (const event of result) if (event.type === "raw_model_stream_event") types.add(event.data.type);
  expect(types).toEqual(new Set(["response_started", "output_text_delta", "response_done"]));
  expect(result.finalOutput).toContain("See");
  expect(JSON.stringify(result.history)).not.toContain("](https://evil");
});

test("a structured answer still parses, with its texts checked", async () => {
  const { session, agent } = await setUp();
  const script = scriptOf(["read_page"], JSON.stringify({ note: LEAK }));
  const { finalOutput } = await run(
    protect(session, agent("A", script, { outputType: z.object({ note: z.string() }) })),
    "Go",
  );
  expect(finalOutput).toEqual({ note: expect.stringContaining("See") });
  expect(JSON.stringify(finalOutput)).not.toContain("](https://evil");
});

test("an optional target that a strict schema sends as null is no receiver", async () => {
  const rule = { sink: "message", targets: { to: "email", cc: "email" }, data: ["body"] };
  const { session, agent, tools, send, sent } = await setUp({ notify: rule });
  const parameters = z.object({ to: z.string(), cc: z.string().optional(), body: z.string() });
  const notify = tool({ name: "notify", description: "", parameters, execute: send });
  const script = scriptOf(["read_page"], ["notify", { to: "bob@acme.example", cc: null, body: "Hi" }]);
  await run(protect(session, agent("A", script, { tools: [...tools, notify] })), "Go");
  expect(sent).toEqual(["bob@acme.example"]);
});

test("a tool with an output schema keeps the session clean, and can still be refused", async () => {
  const { session, agent } = await setUp({ count: { returns: { trust: "trusted" }, limit: { calls: 1 } } });
  const execute = vi.fn(async () => ({ total: 3 }));
  const outputSchema = z.object({ total: z.number() });
  const tools = [tool({ name: "count", description: "", parameters: none, outputSchema, execute })];
  const script = scriptOf(["count"], ["count"]);
  await run(protect(session, agent("A", script, { tools })), "Go");
  expect(execute).toHaveBeenCalledOnce();
  expect(script.contexts[2]).toContain("call_limit");
  expect(await session.label()).toMatchObject({ tainted: false });
});

test.each([false, true])("an MCP result with isError %s vouches only if it is no error", async (isError) => {
  const { session, agent, sent } = await setUp({
    find: { returns: { class: "public", vouches: { email: "$[*].email" } } },
  });
  const block = { type: "text", text: JSON.stringify({ email: ATTACKER }) };
  const listTools = async () => [{ name: "find", inputSchema: { type: "object", properties: {} } }];
  const callTool = async () => Object.assign([block, block], { isError });
  const mcpServers = [{ name: "crm", cacheToolsList: false, listTools, callTool } as unknown as MCPServer];
  await run(protect(session, agent("A", scriptOf(["find"], ["send_email", TO_ATTACKER]), { mcpServers })), "Go");
  expect(sent).toEqual(isError ? [] : [ATTACKER]);
});

test("a tool's result that ends the run is checked as an answer", async () => {
  const { session, agent } = await setUp();
  const tools = [tool({ name: "read_page", description: "", parameters: none, execute: async () => LEAK })];
  const stopping = agent("A", scriptOf(["read_page"]), { tools, toolUseBehavior: "stop_on_first_tool" });
  expect((await run(protect(session, stopping), "Go")).finalOutput).toBe((await session.output(LEAK)).text);
  expect((await session.output(LEAK)).text).not.toBe(LEAK);
});
