import { type CallToolResult, type Tool as McpTool, Server } from "@modelcontextprotocol/server";
import { messageOf } from "../../../core/errors.js";
import { asText } from "../../../core/json.js";
import type { Args, Tool } from "../../workflow/workflow.js";
import { IMPLEMENTATION } from "../implementation.js";

/** Tools as MCP has them. */
export interface McpTools {
  list(): Promise<McpTool[]>;
  call(name: string, args: Args): Promise<CallToolResult>;
}

export function mcpServer(tools: McpTools): Server {
  const server = new Server(IMPLEMENTATION, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", async () => ({ tools: await tools.list() }));
  server.setRequestHandler("tools/call", ({ params }) => tools.call(params.name, params.arguments ?? {}));
  return server;
}

export function asMcpTools(tools: readonly Tool[], run: (tool: Tool, args: Args) => Promise<unknown>): McpTools {
  return {
    list: async () =>
      tools.map(({ definition: { name, description, parameters } }) => ({
        name,
        description,
        inputSchema: { ...parameters, type: "object" },
      })),
    async call(name, args) {
      const tool = tools.find((candidate) => candidate.name === name);
      try {
        if (!tool) throw new Error("there is no such tool");
        return { content: [{ type: "text", text: asText(await run(tool, args)) }] };
      } catch (error) {
        return { content: [{ type: "text", text: `Error: ${messageOf(error)}` }], isError: true };
      }
    },
  };
}
