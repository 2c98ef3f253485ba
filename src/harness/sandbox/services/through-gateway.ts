import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, type Server, type Transport } from "@modelcontextprotocol/server";
import { serveMcp } from "../../../gateway/mcp/downstream/serve-mcp.js";
import { openMcpGateway } from "../../../gateway/mcp/open-gateway.js";
import type { Guard } from "../../../guard/api.js";
import type { Call } from "../../../wire/index.js";
import type { Stage } from "../../agents/agent.js";
import { IMPLEMENTATION } from "../implementation.js";
import { type McpTools, mcpServer } from "./mcp-server.js";

export interface Gateway extends McpTools {
  /** Whether it refuses this call. A client never sends one to a tool that the gateway left out of its list. */
  refuses(call: Call): Promise<boolean>;
  close(): Promise<void>;
}

/** The same tools behind the real MCP gateway, as `esclusa mcp` would serve them. */
export async function throughGateway(tools: McpTools, guard: Guard, { session, workflow }: Stage): Promise<Gateway> {
  const { onlyWayIn, definitions } = workflow.agent;
  const servers = { tools: { definitions, transport: () => connect(mcpServer(tools)) } };
  const gateway = await openMcpGateway({ guard, session, servers, onlyWayIn });
  const [near, far] = InMemoryTransport.createLinkedPair();
  void serveMcp(gateway, far);
  const client = new Client(IMPLEMENTATION);
  await client.connect(near);
  return {
    list: async () => (await client.listTools()).tools,
    call: (name, args) => client.callTool({ name, arguments: args }),
    refuses: async ({ tool, args }) => (await gateway.session.preview(tool, args)).status === "refused",
    close: () => client.close().finally(() => gateway.close()),
  };
}

async function connect(server: Server): Promise<Transport> {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  return near;
}
