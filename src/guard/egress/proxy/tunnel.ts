import { once } from "node:events";
import { connect } from "node:net";
import { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { capBytes } from "../cap-body.js";
import { startDeadline } from "../deadline.js";
import { EgressError } from "../egress-error.js";
import type { Limits } from "../egress-rules.js";
import { parseHttpUrl, portOf } from "../host.js";
import { dialInTurn, type Route } from "../route.js";

export type Connect = (address: string, port: number, signal: AbortSignal) => Promise<Duplex>;

export interface TunnelOptions {
  readonly route: Route;
  readonly limits: Limits;
  readonly connect: Connect;
}

const AUTHORITY = /^[^/\\?#@]+:\d+$/;

/** Serves one CONNECT. If it fails before the tunnel opens, the child's socket is left open for the answer. */
export async function tunnel(authority: string, child: Duplex, options: TunnelOptions): Promise<void> {
  const { route, limits } = options;
  if (!AUTHORITY.test(authority)) throw new EgressError("url");
  const secure = parseHttpUrl(`https://${authority}`);
  const { signal, race, clear } = startDeadline(limits.timeoutMs);

  try {
    // CONNECT names no scheme, and some clients tunnel plain HTTP too.
    const routing = route(secure).catch((error: unknown) => {
      if (error instanceof EgressError && error.reason === "host") return route(parseHttpUrl(`http://${authority}`));
      throw error;
    });
    const addresses = await race(routing);
    const server = await dialInTurn(addresses, (address) => race(options.connect(address, portOf(secure), signal)));

    child.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    // Each socket is in two pipelines, whose listeners would set off Node's leak warning.
    for (const socket of [child, server]) socket.setMaxListeners(20);
    const relay = (from: Duplex, to: Duplex): Promise<void> =>
      pipeline(from, Duplex.fromWeb(capBytes(limits.maxBytes)), to, { signal });
    await race(Promise.all([relay(child, server), relay(server, child)]));
  } finally {
    clear();
  }
}

export async function connectSocket(address: string, port: number, signal: AbortSignal): Promise<Duplex> {
  const socket = connect({ host: address, port, signal, allowHalfOpen: true, noDelay: true });
  await once(socket, "connect");
  return socket;
}
