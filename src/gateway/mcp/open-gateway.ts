import { randomUUID } from "node:crypto";
import type { Server } from "@modelcontextprotocol/server";
import { isRecord } from "../../core/json.js";
import type { Guard, Session, SessionOptions } from "../../guard/api.js";
import type { Approval } from "../../guard/approvals/approval.js";
import { scrubResult } from "../../guard/credentials/scrub.js";
import { configuredSecrets } from "./configured-secrets.js";
import { Resources } from "./content/resources.js";
import type { Context } from "./context.js";
import { describeServers } from "./describe-servers.js";
import { createServer } from "./downstream/create-server.js";
import { Rounds } from "./downstream/rounds.js";
import { methods } from "./methods.js";
import type { Log } from "./protocol.js";
import { announce, type Listener, relayNotification, relayQuestion } from "./relay.js";
import type { ServerOptions } from "./server-options.js";
import { Catalog } from "./tools/catalog.js";
import { memoryPins, type Pins } from "./tools/pins.js";
import { Upstream, type UpstreamEvents } from "./upstream/upstream.js";

export interface McpGatewayOptions {
  readonly guard: Guard;
  /** By name. They share one session, so a read on one taints a write on another. */
  readonly servers: Readonly<Record<string, ServerOptions>>;
  /** Default: a new session, for the principal "local". */
  readonly session?: Partial<SessionOptions> | undefined;
  /** Declares that nothing reaches the model but the user's words and this gateway, so that the session starts clean. */
  readonly onlyWayIn?: boolean | undefined;
  /** `inbox` never asks the person at the client. It is the default when the policy does not trust the user. */
  readonly confirm?: "client" | "inbox" | undefined;
  /** Default: pins that end with the process. */
  readonly pins?: Pins | undefined;
  /** Told of each call that waits for a reviewer. */
  readonly onHeld?: ((approval: Approval) => void | Promise<void>) | undefined;
  /** Texts to remove from whatever a server sends, besides the credentials in its own configuration. */
  readonly secrets?: (() => readonly string[]) | undefined;
  /** Gets lines for the operator. They may hold a server's text, unescaped. */
  readonly log?: Log | undefined;
}

/** One session, with its own connection to each server. */
export interface McpGateway {
  readonly session: Session;
  /** An MCP server for one connection or request. `serveMcp` and `createMcpHandler` call it for you. */
  createServer(): Server;
  /** Adds a client to those that hear of changes, until the returned function is called. */
  listen(listener: Listener): () => void;
  /** Shows it a client's message, so that it sees the subscriptions that the SDK serves by itself. */
  watch(message: unknown): Promise<void>;
  /** Tells clients to list the tools again, as after a change was accepted. */
  announceTools(): Promise<void>;
  /** Stops the servers. */
  close(): Promise<void>;
}

/** Starts the servers and checks their tools against the policy. Throws when no server answers or they do not fit. */
export async function openMcpGateway(options: McpGatewayOptions): Promise<McpGateway> {
  const { guard, onlyWayIn = false, onHeld = () => {}, pins = memoryPins() } = options;
  const configured = configuredSecrets(Object.values(options.servers));
  const secrets = (): string[] => [...configured, ...(options.secrets?.() ?? [])];
  const log: Log = (line) => options.log?.(scrubResult(line, secrets()));
  const session = await openSession(options);
  const audience = new Set<Listener>();
  const events: UpstreamEvents = {
    log,
    onNotification: (upstream, notification) => relayNotification(context, audience, upstream, notification),
    onQuestion: (upstream, question) => relayQuestion(context, upstream, question),
  };
  const upstreams = Object.entries(options.servers).map(([name, server]) => new Upstream(name, server, events));
  const elicits = options.confirm !== "inbox" && guard.policy.user === "trusted";
  const context: Context = { session, upstreams, log, inFlight: new Map(), onlyWayIn, secrets, elicits, onHeld };
  const catalog = new Catalog(context, pins);
  const resources = new Resources(context);
  const rounds = new Rounds();

  async function close(): Promise<void> {
    rounds.close();
    await Promise.allSettled(upstreams.map((upstream) => upstream.close()));
  }

  try {
    const description = await describeServers(context);
    await catalog.load(true);
    const parts = { description, methods: methods(context, catalog, resources), rounds, log };
    return {
      session,
      createServer: () => createServer(parts),
      listen(listener) {
        audience.add(listener);
        return () => audience.delete(listener);
      },
      async watch(message) {
        await Promise.allSettled(subscriptionsIn(message).map((uri) => resources.subscribe(uri)));
      },
      announceTools: () => announce(audience, { method: "notifications/tools/list_changed" }),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

async function openSession({ guard, session: given, onlyWayIn }: McpGatewayOptions): Promise<Session> {
  const session = await guard.session({
    ...given,
    id: given?.id ?? `mcp-${randomUUID()}`,
    principal: given?.principal ?? "local",
  });
  // Web pages, files and other servers reach the model too, and the gateway sees none of them.
  if (!onlyWayIn) await session.observe({ origin: "the client's other context", tainted: true, class: "internal" });
  return session;
}

function subscriptionsIn(message: unknown): string[] {
  if (!isRecord(message) || message.method !== "subscriptions/listen" || !isRecord(message.params)) return [];
  const { notifications } = message.params;
  const uris = isRecord(notifications) ? notifications.resourceSubscriptions : undefined;
  return Array.isArray(uris) ? uris.filter((uri) => typeof uri === "string") : [];
}
