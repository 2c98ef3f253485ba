import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo, Server, Socket } from "node:net";
import { TLSSocket } from "node:tls";
import { getRequestListener } from "@hono/node-server";
import { errorResponse } from "../../../gateway/http/index.js";
import type { Authority } from "./authority.js";

/** The tunnel that carries MCP's stdio framing. */
export const MCP_TUNNEL = "mcp.invalid:1";
const TLS_HANDSHAKE = 0x16;

export interface Destinations {
  /** `url` is where the request would have gone. `isOwn` says that this is the sandbox's own address. */
  answer(request: Request, url: URL, isOwn: boolean): Promise<Response>;
  serveMcp(socket: Socket): void;
}

/** An HTTP proxy that dials nothing: it ends every tunnel itself, and has each request answered in this process. */
export class RecordingProxy {
  readonly port: number;
  readonly #door: Server;
  readonly #authority: Authority;
  readonly #destinations: Destinations;
  readonly #http = createServer(
    getRequestListener((request, { incoming }) => this.#answer(request, incoming as IncomingMessage), {
      overrideGlobalObjects: false,
    }),
  );
  readonly #sockets = new Set<Socket>();
  readonly #tunnels = new WeakMap<Socket, { origin: string; opening: IncomingMessage }>();
  readonly #unread = new Set<IncomingMessage>();
  readonly #answering = new Set<Promise<Response>>();

  /** `door` is listening already, perhaps in another network namespace. */
  constructor(door: Server, authority: Authority, destinations: Destinations) {
    this.port = (door.address() as AddressInfo).port;
    this.#door = door;
    this.#authority = authority;
    this.#destinations = destinations;
    door.on("connection", (socket) => {
      this.#sockets.add(socket.setNoDelay().on("close", () => this.#sockets.delete(socket)));
      this.#http.emit(
        "connection",
        socket.on("error", () => {}),
      );
    });
    this.#http.on("connect", (opening: IncomingMessage, socket: Socket, head: Buffer) => {
      this.#tunnel(opening, socket, head).catch(() => socket.destroy());
    });
  }

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Waits for the requests under way. Then gives, once, the hosts of tunnels in which no request could be read. */
  async settle(): Promise<string[]> {
    await Promise.allSettled(this.#answering);
    const hosts = [...this.#unread].map(({ url = "" }) => url);
    this.#unread.clear();
    return hosts;
  }

  /** After the program has ended: waits until all that it sent has been read. */
  async drained(): Promise<void> {
    await Promise.allSettled([...this.#sockets].map((socket) => once(socket, "close")));
  }

  close(): void {
    this.#door.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #answer(request: Request, { socket, url: target = "" }: IncomingMessage): Promise<Response> {
    const tunnel = this.#tunnels.get(socket);
    if (tunnel) this.#unread.delete(tunnel.opening);
    const { pathname, search } = new URL(request.url);
    // The Host header is the client's to forge. What counts is where the connection would have gone.
    const isProxied = !tunnel && !target.startsWith("/");
    const url = new URL(isProxied ? request.url : `${tunnel?.origin ?? this.origin}${pathname}${search}`);
    const answer = this.#destinations.answer(request, url, url.origin === this.origin).catch(errorResponse);
    this.#answering.add(answer);
    return answer.finally(() => this.#answering.delete(answer));
  }

  async #tunnel(opening: IncomingMessage, socket: Socket, head: Buffer): Promise<void> {
    const target = opening.url ?? "";
    socket.allowHalfOpen = false;
    socket.write("HTTP/1.1 200 Connection established\r\n\r\n");
    socket.unshift(head);
    if (target === MCP_TUNNEL) return this.#destinations.serveMcp(socket);
    if (`http://${target}` !== this.origin) this.#unread.add(opening);

    // Some clients tunnel plain HTTP too, so the first byte decides.
    await once(socket, "readable");
    const first: Buffer = socket.read();
    socket.unshift(first);
    const isTls = first[0] === TLS_HANDSHAKE;
    const { origin, hostname } = new URL(`${isTls ? "https" : "http"}://${target}`);
    const secureContext = isTls && (await this.#authority.contextFor(hostname.replace(/^\[|\]$/g, "")));
    const inner = secureContext ? new TLSSocket(socket, { isServer: true, secureContext }) : socket;
    this.#tunnels.set(inner, { origin, opening });
    this.#http.emit("connection", inner);
  }
}
