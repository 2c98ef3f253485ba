import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { EsclusaError, messageOf } from "../../core/errors.js";

export type FetchHandler = (request: Request) => Response | Promise<Response>;

export interface ListenOptions {
  /** Default: 127.0.0.1. */
  readonly host?: string | undefined;
  /** Default: a free port. */
  readonly port?: number | undefined;
  /** Replaces the global `Request` and `Response` with lighter ones. Only for a process that does nothing else. */
  readonly ownsProcess?: boolean | undefined;
}

export interface Listening {
  /** The origin, with no trailing slash. */
  readonly url: string;
  /** Stops listening and ends open connections. */
  close(): Promise<void>;
}

export async function listen(handler: FetchHandler, options: ListenOptions = {}): Promise<Listening> {
  const { host = "127.0.0.1", port = 0, ownsProcess = false } = options;
  const server = createServer(
    getRequestListener((request) => handler(request), { overrideGlobalObjects: ownsProcess }),
  );
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const cause = `cannot listen on ${host}:${port}: ${messageOf(error)}`;
    throw new EsclusaError("cannot_listen", cause, "choose a free port and an address of this machine");
  }
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
