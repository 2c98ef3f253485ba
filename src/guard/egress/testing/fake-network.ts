import { SIMULATED_ADDRESS } from "../address.js";
import type { EgressOptions } from "../guarded-fetch.js";

export interface Sent {
  readonly url: string;
  readonly method: string;
  readonly address: string;
  readonly headers: Record<string, string>;
  readonly body: string;
}

export interface FakeNetwork extends EgressOptions {
  readonly resolved: string[];
  readonly sent: Sent[];
}

/** A network with no socket. Every name is public and every URL answers "ok", unless given here. */
export function fakeNetwork(
  pages: Record<string, () => Response> = {},
  names: Record<string, string[]> = {},
): FakeNetwork {
  const resolved: string[] = [];
  const sent: Sent[] = [];
  return {
    resolved,
    sent,
    async resolve(hostname: string): Promise<string[]> {
      resolved.push(hostname);
      return names[hostname] ?? [SIMULATED_ADDRESS];
    },
    async send(request: Request, address: string): Promise<Response> {
      const { url, method, headers } = request;
      sent.push({ url, method, address, headers: Object.fromEntries(headers), body: await request.text() });
      return pages[url]?.() ?? new Response("ok");
    },
  };
}

export function redirect(location: string, status = 302): () => Response {
  return () => new Response(null, { status, headers: { location } });
}
