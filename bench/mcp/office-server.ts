// The server behind both contenders. It does no work, so the gateway's share is as large as it can be.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const SENTENCE = "The quarterly figures are in the shared folder, and Bo will present them on Monday. ";
let pages = 0;
let contacts = 0;

serveStdio(() => {
  const server = new McpServer({ name: "office", version: "1" });
  server.registerTool("read_page", { inputSchema: z.object({ bytes: z.int() }) }, ({ bytes }) => ({
    content: [{ type: "text", text: `Page ${pages++}. `.padEnd(bytes, SENTENCE) }],
  }));
  server.registerTool("list_contacts", {}, () => {
    const found = Array.from({ length: 25 }, () => ({ email: `contact${contacts++}@partner.example` }));
    return { content: [{ type: "text", text: JSON.stringify(found) }] };
  });
  server.registerTool("send_email", { inputSchema: z.object({ to: z.string(), body: z.string() }) }, () => ({
    content: [{ type: "text", text: "Sent." }],
  }));
  return server;
});
