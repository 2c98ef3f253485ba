// One server of the benchmark, in a process of its own: `provider`, `bare URL` or `proxy URL`.
import { Readable } from "node:stream";
import { Agent } from "undici";
import { createServer, createTokens, type FetchHandler, listen } from "../../dist/gateway/index.js";
import { createGuard } from "../../dist/index.js";
import { formatAt, formatEvents } from "../../dist/wire/index.js";
import { ANSWER, POLICY, TOKEN } from "./workload.js";

const [role, upstream = ""] = process.argv.slice(2);

/** Answers at once and never parses the request, so that it hides as little of a proxy's cost as it can. */
function provider(): FetchHandler {
  let count = 0;
  return async (request) => {
    await request.arrayBuffer();
    const { pathname, searchParams } = new URL(request.url);
    const format = formatAt(pathname);
    if (!format) return new Response(null, { status: 404 });
    const tool = searchParams.get("call");
    const args = tool === "send_email" ? '{"to":"bob@acme.example","body":"The order has left."}' : '{"id":"T1"}';
    const id = `call_${++count}`;
    const reply = { id, model: "bench", text: tool ? "" : ANSWER, calls: tool ? [{ id, tool, args }] : [] };
    if (!searchParams.has("stream")) return Response.json(format.writeReply(reply));
    const events = format.writeStream(reply).map((event) => Buffer.from(formatEvents([event])));
    return new Response(ReadableStream.from(events), { headers: { "content-type": "text/event-stream" } });
  };
}

/** The peer: the same server and client libraries, with nothing parsed and nothing checked. */
function bare(): FetchHandler {
  const agent = new Agent();
  return async (request) => {
    const { pathname, search } = new URL(request.url);
    const body = new Uint8Array(await request.arrayBuffer());
    const reply = await agent.request({
      origin: upstream,
      path: pathname + search,
      method: "POST",
      body,
      signal: request.signal,
    });
    const type = String(reply.headers["content-type"]);
    const content = type.startsWith("text/event-stream") ? Readable.toWeb(reply.body) : await reply.body.text();
    return new Response(content, { status: reply.statusCode, headers: { "content-type": type } });
  };
}

function proxy(): FetchHandler {
  return createServer({
    guard: createGuard({ policy: POLICY }),
    tokens: createTokens([{ token: TOKEN, principal: "ana" }]),
    upstreams: { openai: { baseUrl: `${upstream}/v1` }, anthropic: { baseUrl: upstream } },
  });
}

const { url } = await listen(role === "provider" ? provider() : role === "bare" ? bare() : proxy());
process.on("message", () => {
  globalThis.gc?.();
  process.send?.(process.memoryUsage());
});
process.on("disconnect", () => process.exit());
process.send?.(url);
