import { isIPv6 } from "node:net";
import type { Dispatcher } from "undici";
import { portOf } from "./host.js";

let agent: Dispatcher | undefined;

/**
 * Sends one request to `address`, with no second look-up that could answer differently.
 * The URL's name stays in the Host header, from which undici takes the name that the certificate must bear.
 */
export async function sendHop(request: Request, address: string, signal: AbortSignal): Promise<Response> {
  const { Agent, fetch } = await import("undici");
  // The caller's deadline is the only one. Connections are pooled by address, so none outlives the check that chose it.
  agent ??= new Agent({ headersTimeout: 0, bodyTimeout: 0 });

  const url = new URL(request.url);
  const origin = `${url.protocol}//${isIPv6(address) ? `[${address}]` : address}:${portOf(url)}`;
  const dispatcher = agent.compose(
    (dispatch) => (options, handler) =>
      dispatch({ ...options, origin, headers: { ...options.headers, host: url.host } }, handler),
  );

  const response = await fetch(url, {
    method: request.method,
    headers: [...request.headers],
    body: request.body && (await request.arrayBuffer()),
    // Not `request.signal`, which stops following the deadline once the request is garbage-collected.
    signal,
    redirect: "manual",
    dispatcher,
  });
  return response as Response;
}
