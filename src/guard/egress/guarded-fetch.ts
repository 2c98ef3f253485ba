import { buffer } from "node:stream/consumers";
import { capBody } from "./cap-body.js";
import { type Deadline, startDeadline } from "./deadline.js";
import { EgressError } from "./egress-error.js";
import { type EgressRules, limitsOf } from "./egress-rules.js";
import { type Hop, headersFor, nextHop, redirectTarget } from "./hop.js";
import { parseHttpUrl } from "./host.js";
import { createRoute, dialInTurn, type Resolve, type Route } from "./route.js";
import { sendHop } from "./send-hop.js";

export { SIMULATED_ADDRESS } from "./address.js";
export { EgressError, type EgressRules };

export interface EgressOptions {
  /** Default: the system's resolver. */
  readonly resolve?: Resolve | undefined;
  /** Performs one hop to the checked address, and follows no redirect. */
  readonly send?: ((request: Request, address: string) => Promise<Response>) | undefined;
}

/** A `fetch` that checks the name and address of every hop, and caps size and time. A refusal is an `EgressError`. */
export function createGuardedFetch(rules: EgressRules, options: EgressOptions = {}): typeof fetch {
  const limits = limitsOf(rules);
  // Built on first use: the guard makes a fetch for every call, and most tools never use theirs.
  let route: Route | undefined;

  async function sendChecked(hop: Hop, { signal, race }: Deadline): Promise<Response> {
    route ??= createRoute(rules, options.resolve);
    const headers = headersFor(hop, rules.credential);
    const addresses = await race(route(hop.url));
    const init: RequestInit = { method: hop.method, headers, body: hop.body, redirect: "manual", signal };
    const send = options.send ?? sendHop;
    return dialInTurn(addresses, (address) => race(send(new Request(hop.url, init), address, signal)));
  }

  async function follow(request: Request, deadline: Deadline): Promise<Response> {
    const body = request.body && (await buffer(capBody(request.body, limits.maxBytes, deadline.signal)));
    let hop: Hop = {
      url: new URL(request.url),
      method: request.method,
      headers: request.headers,
      body,
      strayed: false,
    };

    for (let redirects = 0; ; redirects++) {
      const response = await sendChecked(hop, deadline);
      const location = request.redirect === "manual" ? null : redirectTarget(response);
      if (location === null) {
        const capped = capResponse(response, limits.maxBytes, deadline);
        return Object.defineProperties(capped, { url: { value: hop.url.href }, redirected: { value: redirects > 0 } });
      }
      await response.body?.cancel();
      if (request.redirect === "error" || redirects >= limits.redirects) throw new EgressError("redirects", hop.url);
      hop = nextHop(hop, response.status, location);
    }
  }

  return async (input: string | URL | Request, init?: RequestInit): Promise<Response> => {
    const isUrl = typeof input === "string" || input instanceof URL;
    const url = parseHttpUrl(isUrl ? String(input) : input.url);
    const request = new Request(isUrl ? url : input, init);
    const deadline = startDeadline(limits.timeoutMs, init?.signal ?? (isUrl ? null : input.signal));
    try {
      return await follow(request, deadline);
    } catch (error) {
      deadline.clear();
      throw error;
    }
  };
}

/** Counts bytes after decompression, and keeps the deadline running until the body ends. */
function capResponse(response: Response, maxBytes: number, deadline: Deadline): Response {
  const { body, status, statusText, headers } = response;
  if (body === null) deadline.clear();
  else deadline.unref();
  const capped = body && capBody(body, maxBytes, deadline.signal, deadline.clear);
  // Some servers send a status above 599, which a Response cannot be built with.
  return new Response(capped, { status: status > 599 ? 502 : status, statusText, headers });
}
