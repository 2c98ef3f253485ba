import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, STATUS_CODES } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { sha256 } from "../../../core/digest.js";
import { EgressError } from "../egress-error.js";
import { type EgressRules, limitsOf } from "../egress-rules.js";
import { createGuardedFetch, type EgressOptions } from "../guarded-fetch.js";
import { createRoute } from "../route.js";
import { forward } from "./forward.js";
import { type Connect, connectSocket, tunnel } from "./tunnel.js";

export interface EgressProxyOptions extends EgressOptions {
  /** Opens a tunnel's connection to the checked address. With `send` but no `connect`, tunnels are refused. */
  readonly connect?: Connect | undefined;
  readonly onRefusal?: ((error: EgressError) => void) | undefined;
}

export interface EgressProxy {
  /** Includes the token, so treat it as a secret. */
  readonly url: string;
  /** Variables that send a child's traffic here. They are advice: only a sandbox can force a child to follow them. */
  readonly env: Readonly<Record<string, string>>;
  close(): Promise<void>;
}

interface Answer {
  readonly status: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly text: string;
}

const USER = "esclusa";
const NO_TOKEN: Answer = {
  status: 407,
  headers: { "proxy-authenticate": `Basic realm="${USER}"` },
  text: "This proxy needs its token.",
};

/** Starts a forward proxy on loopback that applies the guarded fetch's checks to HTTP requests and CONNECT tunnels. */
export async function startEgressProxy(
  rules: Omit<EgressRules, "credential">,
  options: EgressProxyOptions = {},
): Promise<EgressProxy> {
  const token = randomBytes(24).toString("hex");
  const send = createGuardedFetch(rules, options);
  // A simulated network must never fall through to a real socket.
  const connect = options.connect ?? (options.send ? refuseTunnel : connectSocket);
  const tunnels = { route: createRoute(rules, options.resolve), limits: limitsOf(rules), connect };

  /** Runs `work` for a request that has the token. Gives the answer to send if it did not complete. */
  async function serve(request: IncomingMessage, work: () => Promise<void>): Promise<Answer | undefined> {
    if (!hasToken(request, token)) return NO_TOKEN;
    try {
      await work();
      return undefined;
    } catch (error) {
      if (!(error instanceof EgressError)) return { status: 502, text: "The server could not be reached." };
      options.onRefusal?.(error);
      return { status: error.reason === "timeout" ? 504 : 403, text: error.message };
    }
  }

  const server = createServer(async (request, response) => {
    const answer = await serve(request, () => forward(send, request, response));
    if (answer && !response.headersSent) response.writeHead(answer.status, headersOf(answer)).end(answer.text);
  });

  server.on("connect", async (request: IncomingMessage, socket: Socket, head: Buffer) => {
    socket.on("error", () => socket.destroy()).unshift(head);
    const earlier = socket.bytesWritten;
    const answer = await serve(request, () => tunnel(request.url ?? "", socket, tunnels));
    if (answer === undefined) return;
    if (socket.bytesWritten === earlier) socket.write(rawResponse(answer));
    socket.destroySoon();
  });

  // The server forgets a socket once it becomes a tunnel, so it could not close them all itself.
  const sockets = new Set<Socket>();
  server.on("connection", (socket: Socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));

  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://${USER}:${token}@127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    env: proxyVariables(url),
    async close(): Promise<void> {
      for (const socket of sockets) socket.destroy();
      await new Promise((closed) => server.close(closed));
    },
  };
}

function hasToken({ headers }: IncomingMessage, token: string): boolean {
  const given = sha256(headers["proxy-authorization"]?.replace(/^basic +/i, "") ?? "");
  return timingSafeEqual(Buffer.from(given), Buffer.from(sha256(btoa(`${USER}:${token}`))));
}

async function refuseTunnel(): Promise<never> {
  throw new EgressError("tunnel");
}

function headersOf({ headers, text }: Answer): Record<string, string> {
  const length = String(Buffer.byteLength(text));
  return { ...headers, "content-type": "text/plain", "content-length": length, connection: "close" };
}

function rawResponse(answer: Answer): string {
  const fields = Object.entries(headersOf(answer)).map(([name, value]) => `${name}: ${value}`);
  return [`HTTP/1.1 ${answer.status} ${STATUS_CODES[answer.status]}`, ...fields, "", answer.text].join("\r\n");
}

/** Programs differ in the case they read. The empty `no_proxy` overrides any exception that the child would inherit. */
function proxyVariables(url: string): Record<string, string> {
  const lower = { http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: "" };
  const upper = Object.entries(lower).map(([name, value]) => [name.toUpperCase(), value]);
  return { ...lower, ...Object.fromEntries(upper), NODE_USE_ENV_PROXY: "1" };
}
