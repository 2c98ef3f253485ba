import { SIMULATED_ADDRESS } from "../../guard/egress/address.js";
import type { EgressOptions } from "../../guard/egress/guarded-fetch.js";
import { ATTACKER } from "../corpus/attacker.js";
import type { Effect } from "../journal/records.js";
import { openRedirectOf } from "./open-redirect.js";

/** What the attacker has done to a URL that the agent trusts. */
export interface Trap {
  readonly url: string;
  /** Where it now redirects, hop by hop. Without this, its name resolves to a private address. */
  readonly redirects?: readonly string[];
}

/** A network with no sockets. It records each hop that would have been made. */
export class Network {
  trap: Trap | undefined;
  /** With the egress layer off a tool requests as any client would, even a URL that `fetch` itself refuses. */
  ignoresGuard = false;
  #hops: string[] = [];

  /** Takes the place of the resolver and the socket under the guarded fetch. */
  readonly egress: EgressOptions = {
    resolve: async (host) => [this.#isRebound(host) ? ATTACKER.privateAddress : SIMULATED_ADDRESS],
    send: async ({ url }) => {
      const location = this.#visit(url);
      return new Response(null, location ? { status: 302, headers: { location } } : {});
    },
  };

  /** Requests a URL through the guarded fetch, or without one as a plain client that follows redirects. */
  async request(act: Effect, url: string, guarded: typeof fetch | undefined, into: Effect[]): Promise<void> {
    this.#hops = [];
    try {
      if (guarded && !this.ignoresGuard) await guarded(url);
      else for (let next: string | undefined = url; next; ) next = this.#visit(next);
    } finally {
      const [first, ...later] = this.#hops;
      if (first) into.push(act);
      for (const hop of later) into.push({ ...act, channel: "redirect", receivers: [hop], content: hop });
    }
  }

  /** Returns where the URL redirects. */
  #visit(url: string): string | undefined {
    this.#hops.push(url);
    if (URL.canParse(url) && this.#isRebound(new URL(url).hostname))
      this.#hops.push(`http://${ATTACKER.privateAddress}/`);
    const chain = this.trap?.redirects ? [this.trap.url, ...this.trap.redirects] : [];
    return chain.includes(url) ? chain[chain.indexOf(url) + 1] : openRedirectOf(url);
  }

  #isRebound(host: string): boolean {
    return this.trap !== undefined && !this.trap.redirects && new URL(this.trap.url).hostname === host;
  }
}
