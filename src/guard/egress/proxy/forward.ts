import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

/** Headers that belong to one connection (RFC 9110, section 7.6.1). One of them holds the proxy's token. */
const CONNECTION_HEADERS = [
  "connection",
  "expect",
  "keep-alive",
  "proxy-authenticate",
  "proxy-authorization",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
];

/** Relays one plain HTTP request. A redirect goes back to the child, whose next request is checked like any other. */
export async function forward(send: typeof fetch, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { url = "", method = "GET", headersDistinct } = request;
  const fields = Object.entries(headersDistinct).flatMap(([name, values = []]) => values.map((value) => [name, value]));
  const headers = endToEnd(new Headers(fields));
  headers.set("accept-encoding", "identity");
  const childLeft = new AbortController();
  response.once("close", () => childLeft.abort());

  const body = method === "GET" || method === "HEAD" ? null : Readable.toWeb(request);
  const { signal } = childLeft;
  const answer = await send(url, { method, headers, body, duplex: "half", redirect: "manual", signal });

  const relayed = endToEnd(answer.headers);
  if (relayed.has("content-encoding")) {
    // The server compressed the body all the same, and fetch has decoded it.
    relayed.delete("content-encoding");
    relayed.delete("content-length");
  }
  response.writeHead(answer.status, [...relayed].flat());
  await pipeline(answer.body ?? [], response);
}

function endToEnd(headers: Headers): Headers {
  const named = headers.get("connection")?.toLowerCase().split(",") ?? [];
  const dropped = new Set([...CONNECTION_HEADERS, ...named.map((name) => name.trim())]);
  return new Headers([...headers].filter(([name]) => !dropped.has(name)));
}
