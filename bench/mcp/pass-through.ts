// A gateway on the same libraries that checks nothing. `usual` is written as the SDK's guide shows;
// `lean` also skips the SDK's request and result schemas, which is the least that any such gateway can do.
import { randomUUID } from "node:crypto";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createMcpHandler, Server, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { listen } from "../../dist/gateway/http/index.js";
import { AS_SENT } from "../../dist/gateway/mcp/protocol.js";

const [style, transport, command = "", ...args] = process.argv.slice(2);
const client = new Client({ name: "pass-through", version: "1" });
await client.connect(new StdioClientTransport({ command, args }));

function createServer(): Server {
  const server = new Server({ name: "pass-through", version: "1" }, { capabilities: { tools: {} } });
  if (style === "usual") {
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) =>
      client.callTool(params, { signal: mcpReq.signal }),
    );
  } else {
    server.fallbackRequestHandler = ({ method, params }, { mcpReq }) =>
      client.request({ method, params }, AS_SENT, { signal: mcpReq.signal });
  }
  return server;
}

if (transport === "stdio") {
  serveStdio(createServer);
  process.stdin.on("end", () => client.close());
} else {
  const stateless = createMcpHandler(createServer);
  const stateful = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  await createServer().connect(stateful);
  const { url } = await listen((request) =>
    request.headers.has("mcp-method") ? stateless.fetch(request) : stateful.handleRequest(request),
  );
  console.error(`listening on ${url}/mcp`);
}
