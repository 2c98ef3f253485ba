import { onTestFinished } from "vitest";
import { type Call, formatAt, formatEvents } from "../../../wire/index.js";
import { listen } from "../../http/index.js";

export type Answer = { text?: string; calls?: readonly Call[] } | Response;

/** A provider on loopback that speaks all three formats and records what it gets. It stops when the test ends. */
export async function fakeProvider(answer: (body) => Answer | Promise<Answer>) {
  const requests: { path: string; headers: Headers; body }[] = [];
  const server = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    const body = request.method === "POST" ? await request.json() : undefined;
    requests.push({ path: pathname, headers: request.headers, body });
    const turn = await answer(body);
    if (turn instanceof Response) return turn;
    const format = formatAt(pathname);
    const reply = { id: String(requests.length), model: "fake", text: turn.text ?? "", calls: turn.calls ?? [] };
    return body.stream ? eventStream(formatEvents(format.writeStream(reply))) : Response.json(format.writeReply(reply));
  });
  onTestFinished(server.close);
  return { url: server.url, requests };
}

export function eventStream(body: string | ReadableStream): Response {
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

let callCount = 0;

export function call(tool: string, args: object = {}, id: string = `call_${++callCount}`): Call {
  return { id, tool, args: JSON.stringify(args) };
}
