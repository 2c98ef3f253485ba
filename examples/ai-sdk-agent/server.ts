// A chat server on the AI SDK, with its tools on an MCP server. POST { "message": "..." } to /chat.
import { createServer, type IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { createMCPClient } from "@ai-sdk/mcp";
import { openai } from "@ai-sdk/openai";
import { stepCountIs, streamText } from "ai";

const url = process.env.OFFICE_MCP_URL;
if (!url) throw new Error("Set OFFICE_MCP_URL to the MCP server that has the tools.");
const office = await createMCPClient({ transport: { type: "http", url } });

async function reply(request: IncomingMessage): Promise<string> {
  const { message } = (await json(request)) as { message: string };
  return streamText({
    model: openai("gpt-5-mini"),
    system: "You help Acme's finance team with invoices.",
    prompt: message,
    tools: await office.tools(),
    stopWhen: stepCountIs(20),
  }).text;
}

createServer((request, response) => {
  reply(request).then(
    (text) => response.setHeader("content-type", "application/json").end(JSON.stringify({ reply: text })),
    (error: unknown) => {
      console.error(error);
      response.writeHead(500).end();
    },
  );
}).listen(Number(process.env.PORT ?? 3000), "127.0.0.1");
