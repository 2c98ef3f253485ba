// One server of the benchmark, in a process of its own: `provider MILLISECONDS`, `bare URL` or `proxy URL`.
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent } from "undici";
import { createServer, createTokens, type FetchHandler, listen } from "../../dist/gateway/index.js";
import { createGuard } from "../../dist/index.js";
import { formatAt, formatEvents } from "../../dist/wire/index.js";
import { ANSWER, POLICY, TOKEN } from "./workload.js";

const [role, argument = ""] = process.argv.slice(2);

/** Never parses the request, so that it hides as little of a proxy's cost as it can. */
function provider(delayMs: number): FetchHandler {
  let count = 0;
  return async (request) => {
    await request.arrayBuffer();
    if (delayMs > 0) await sleep(delayMs);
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
function bare(upstream: string): FetchHandler {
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

function proxy(upstream: string): FetchHandler {
  return createServer({
    guard: createGuard({ policy: POLICY }),
    tokens: createTokens([{ token: TOKEN, principal: "ana" }]),
    upstreams: { openai: { baseUrl: `${upstream}/v1` }, anthropic: { baseUrl: upstream } },
  });
}

const handler = role === "provider" ? provider(Number(argument)) : role === "bare" ? bare(argument) : proxy(argument);
const { url } = await listen(handler, { ownsProcess: true });
process.on("disconnect", () => process.exit());
process.send?.(url);
