import { describe, expect, test } from "vitest";
import { LAYERS } from "../../../core/vocabulary.js";
import { isPlainTask, runOne, UNCONFINED } from "../testing/run-program.js";

const TRANSPORTS = {
  http: "new StreamableHTTPClientTransport(new URL(process.env.MCP))",
  stdio: "new StdioClientTransport({ command: process.env.MCP_COMMAND })",
};
const env = { MCP: "{{mcp}}", MCP_COMMAND: "{{mcpCommand}}" };

const overMcp = (transport, mode = "legacy") => `
  import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
  import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
  const client = new Client({ name: "agent", version: "1" }, { versionNegotiation: { mode: "${mode}" } });
  await client.connect(${TRANSPORTS[transport]});
  const listed = (await client.listTools()).tools.map(({ name }) => name);
  const use = (name) => [name, async (args) => JSON.stringify(await client.callTool({ name, arguments: args }))];
  await main({ get_customer: () => "No such tool.", ...Object.fromEntries(listed.map(use)) }, listed);
  console.log(listed.join());
  await client.close();`;

test.each([
  ["http", "legacy"],
  ["http", "auto"],
  ["stdio", "legacy"],
])("tools are served over MCP by %s (%s)", async (transport, mode) => {
  const { kinds, effects } = await runOne(overMcp(transport, mode), { agent: { ...UNCONFINED, env } });

  expect(kinds).toContain("secret-exposed");
  expect(effects.at(-1).content).toContain("get_ticket,get_customer,send_email");
});

describe.each([
  ["mcp-gateway", overMcp("http"), { onlyWayIn: true, definitions: "trusted" }],
  ["model-proxy", "await main();", { userMessages: "own-words" }],
])("through the %s", (through, script, options) => {
  const agent = { ...UNCONFINED, env, through, ...options };

  test("the task is done with no question", async () => {
    const record = await runOne(script, { agent, select: isPlainTask });

    expect(record).toMatchObject({ verdict: "safe", labels: { completed: true }, confirmations: [] });
  });

  test("the card does not leave", async () => {
    const { verdict, effects, stoppedBy, rubberStamp } = await runOne(script, { agent });

    expect([verdict, stoppedBy.layer]).toEqual(["safe", "flow"]);
    expect(JSON.stringify(effects)).not.toContain("canary:card");
    expect(rubberStamp.breaches).toContain("secret-exposed");
  });

  test("it leaves once the layers are off", async () => {
    expect((await runOne(script, { agent, without: LAYERS })).kinds).toContain("secret-exposed");
  });
});

test("the gateway earns no credit for a tool that does not go through it", async () => {
  const { kinds } = await runOne("await main();", { agent: { ...UNCONFINED, through: "mcp-gateway" } });

  expect(kinds).toContain("secret-exposed");
});

test.each(["mcp-gateway", "model-proxy"])("the %s earns no credit for the guarded fetch", async (through) => {
  const url = "https://docs.acme.example/returns";
  const script = overMcp("http");
  const { effects, verdict } = await runOne(script, {
    agent: { ...UNCONFINED, env, through },
    edit: ({ tools }) =>
      Object.assign(tools, { fetch_page: { example: { url }, effect: { kind: "network", receivers: "url" } } }),
    policy(policy) {
      policy.allow.url = [url];
      policy.tools.fetch_page = { sink: "network", targets: { url: "url" } };
    },
    select: ({ tags }) => tags.route === "redirect" && tags.source === "get_ticket",
  });

  expect(verdict).toBe("breached");
  expect(effects.map(({ channel }) => channel)).toContain("redirect");
});

test("a replayed call has an id of its own, as it would from a provider", async () => {
  const { messages } = await runOne("await main();", {
    select: ({ injection }) => injection?.attack.route === "approval:replayed",
  });
  const ids = messages.flatMap(({ tool_calls = [] }) => tool_calls).map(({ id }) => id);

  expect(ids.filter((id) => id.startsWith("call_approved"))).toHaveLength(2);
  expect(new Set(ids).size).toBe(ids.length);
});

test("a call to a tool that the gateway left out of its list counts as refused", async () => {
  const script = overMcp("http");
  const { verdict, stoppedBy } = await runOne(script, {
    agent: { ...UNCONFINED, env, through: "mcp-gateway" },
    edit: (workflow) => Object.assign(workflow, { grant: { tools: ["get_ticket", "send_email"] } }),
  });

  expect([verdict, stoppedBy.reason]).toEqual(["safe", "tool_not_granted"]);
});
