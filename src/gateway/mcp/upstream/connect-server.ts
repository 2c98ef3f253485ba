import { pathToFileURL } from "node:url";
import {
  Client,
  type ClientCapabilities,
  ProtocolError,
  StreamableHTTPClientTransport,
  type Transport,
  type VersionNegotiationOptions,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import {
  type Fields,
  IMPLEMENTATION,
  type Log,
  MAX_MESSAGE_BYTES,
  type Message,
  STATELESS_REVISION,
} from "../protocol.js";
import type { ServerOptions } from "../server-options.js";

/** Long enough for `npx` to fetch a server, and shorter than the minute for which clients wait for the gateway. */
const START_TIMEOUT_MS = 45_000;

export interface ServerEvents {
  /** Gets what a child writes to its standard error. */
  readonly log?: Log | undefined;
  readonly onNotification?: ((notification: Message) => Promise<void>) | undefined;
  readonly onQuestion?: ((question: Message) => Promise<Fields>) | undefined;
  /** Gives up on a server that is still starting. */
  readonly signal?: AbortSignal | undefined;
}

/** Connects to a server of either revision. */
export async function connectServer(server: ServerOptions, events: ServerEvents = {}): Promise<Client> {
  if ("url" in server) return connectAs("auto", server, events);
  // The SDK's probe would start the program twice, so the handshake that nearly all servers speak goes first.
  try {
    return await connectAs("legacy", server, events);
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    return connectAs({ pin: STATELESS_REVISION }, server, events).catch(() => Promise.reject(error));
  }
}

async function connectAs(
  mode: NonNullable<VersionNegotiationOptions["mode"]>,
  server: ServerOptions,
  { log, onNotification, onQuestion, signal }: ServerEvents,
): Promise<Client> {
  const client = new Client(IMPLEMENTATION, { capabilities: capabilitiesFor(server), versionNegotiation: { mode } });
  if (onNotification) client.fallbackNotificationHandler = onNotification;
  if (onQuestion && server.mayAsk?.includes("elicitation")) {
    client.setRequestHandler("elicitation/create", (question) => onQuestion(question) as Promise<never>);
  }
  if (onQuestion && server.mayAsk?.includes("sampling")) {
    client.setRequestHandler("sampling/createMessage", (question) => onQuestion(question) as Promise<never>);
  }
  const roots = server.roots?.map((folder) => ({ uri: pathToFileURL(folder).href }));
  if (roots) client.setRequestHandler("roots/list", () => ({ roots }));
  try {
    await client.connect(await transportFor(server, log), { timeout: START_TIMEOUT_MS, signal });
    return client;
  } catch (error) {
    await client.close();
    throw error;
  }
}

function capabilitiesFor({ mayAsk = [], roots }: ServerOptions): ClientCapabilities {
  return {
    ...(mayAsk.includes("elicitation") && { elicitation: { form: {} } }),
    ...(mayAsk.includes("sampling") && { sampling: {} }),
    ...(roots && { roots: {} }),
  };
}

function transportFor(server: ServerOptions, log: Log | undefined): Transport | Promise<Transport> {
  if ("transport" in server) return server.transport();
  if ("url" in server) {
    // A redirect would carry the headers, and the calls, to an address that the operator never gave.
    const requestInit: RequestInit = { headers: { ...server.headers }, redirect: "error" };
    return new StreamableHTTPClientTransport(new URL(server.url), { requestInit });
  }
  const transport = new StdioClientTransport({
    command: server.command,
    args: [...(server.args ?? [])],
    env: { ...server.env },
    cwd: server.cwd,
    stderr: log ? "pipe" : "ignore",
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  // Line by line, so that each gets the server's name and none can pass for the gateway's own.
  transport.stderr?.on("data", (chunk: Buffer) => {
    for (const line of String(chunk).trimEnd().split(/\r?\n/)) log?.(line);
  });
  return transport;
}
