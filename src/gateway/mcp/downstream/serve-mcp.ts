import type { Server, Transport } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { McpGateway } from "../open-gateway.js";
import { MAX_MESSAGE_BYTES } from "../protocol.js";

/** Serves one client of either revision, over standard input and output by default. Resolves when it has left. */
export function serveMcp(
  gateway: McpGateway,
  transport: Transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }),
): Promise<void> {
  serveStdio(({ era }) => connectionServer(gateway, era), { transport });
  const { onmessage, onclose } = transport;
  transport.onmessage = (message, extra) => {
    if ("method" in message && message.method === "subscriptions/listen") void gateway.watch(message);
    onmessage?.(message, extra);
  };
  return new Promise((resolve) => {
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
  });
}

/** A server that hears of changes for as long as its connection lasts. */
export function connectionServer(gateway: McpGateway, era: "legacy" | "modern"): Server {
  const server = gateway.createServer();
  server.onclose = gateway.listen({ takesLogs: era === "legacy", notify: (message) => server.notification(message) });
  return server;
}
