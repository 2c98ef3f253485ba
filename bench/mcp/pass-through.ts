// The least that a gateway on the same libraries can do: it checks nothing and skips the SDK's result schemas.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { listen } from "../../dist/gateway/http/index.js";
import { AS_SENT } from "../../dist/gateway/mcp/protocol.js";

const [transport, command = "", ...args] = process.argv.slice(2);
const client = new Client({ name: "pass-through", version: "1" });
await client.connect(new StdioClientTransport({ command, args }));

function createServer(): Server {
  const server = new Server({ name: "pass-through", version: "1" }, { capabilities: { tools: {} } });
  server.fallbackRequestHandler = ({ method, params }, { mcpReq }) =>
    client.request({ method, params }, AS_SENT, { signal: mcpReq.signal });
  return server;
}

if (transport === "stdio") {
  serveStdio(createServer);
  process.stdin.on("end", () => client.close());
} else {
  const { url } = await listen(createMcpHandler(createServer).fetch);
  console.error(`listening on ${url}/mcp`);
}
