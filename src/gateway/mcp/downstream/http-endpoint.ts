import { randomUUID } from "node:crypto";
import {
  createMcpHandler,
  isInitializeRequest,
  isLegacyRequest,
  type McpHttpHandler,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { HttpError } from "../../http/index.js";
import type { McpGateway } from "../open-gateway.js";
import type { Message } from "../protocol.js";
import { connectionServer } from "./serve-mcp.js";

/** Many clients never end theirs. Past this, the least recently used one must connect again. */
const MAX_CONNECTIONS = 64;

/**
 * Streamable HTTP for one token. The protocol sessions of the 2025 revisions only route messages here:
 * all of them share the token's one guard session, so connecting again clears nothing.
 */
export class HttpEndpoint {
  readonly gateway: McpGateway;
  readonly #stateless: McpHttpHandler;
  readonly #connections = new Map<string, WebStandardStreamableHTTPServerTransport>();

  constructor(gateway: McpGateway) {
    this.gateway = gateway;
    this.#stateless = createMcpHandler(() => gateway.createServer(), { legacy: "reject" });
    gateway.listen({ takesLogs: false, notify: (message) => this.#publish(message) });
  }

  async handle(request: Request, parsedBody: unknown): Promise<Response> {
    if (await isLegacyRequest(request, parsedBody)) {
      return (await this.#connectionFor(request, parsedBody)).handleRequest(request, { parsedBody });
    }
    await this.gateway.watch(parsedBody);
    return this.#stateless.fetch(request, { parsedBody });
  }

  async close(): Promise<void> {
    const parts = [this.#stateless, ...this.#connections.values(), this.gateway];
    await Promise.allSettled(parts.map((part) => part.close()));
  }

  async #connectionFor(request: Request, body: unknown): Promise<WebStandardStreamableHTTPServerTransport> {
    const id = request.headers.get("mcp-session-id");
    if (id === null) {
      if (isInitializeRequest(body)) return this.#open();
      throw new HttpError(request.method === "POST" ? 400 : 405, "no_session", "Send initialize first.");
    }
    const connection = this.#connections.get(id);
    if (!connection) throw new HttpError(404, "unknown_session", "This MCP session has ended. Send initialize again.");
    this.#connections.delete(id);
    this.#connections.set(id, connection);
    return connection;
  }

  async #open(): Promise<WebStandardStreamableHTTPServerTransport> {
    const id = randomUUID();
    const connection = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    connection.onclose = () => this.#connections.delete(id);
    this.#connections.set(id, connection);
    if (this.#connections.size > MAX_CONNECTIONS) await this.#connections.values().next().value?.close();
    await connectionServer(this.gateway, "legacy").connect(connection);
    return connection;
  }

  #publish({ method, params }: Message): void {
    const { notify } = this.#stateless;
    if (method === "notifications/tools/list_changed") notify.toolsChanged();
    if (method === "notifications/prompts/list_changed") notify.promptsChanged();
    if (method === "notifications/resources/list_changed") notify.resourcesChanged();
    if (method === "notifications/resources/updated") notify.resourceUpdated(String(params?.uri));
  }
}
