import { messageOf } from "../../core/errors.js";
import {
  checkOrigin,
  errorResponse,
  HttpError,
  type Identity,
  type OriginOptions,
  readJsonBody,
  type Tokens,
} from "../http/index.js";
import { HttpEndpoint } from "./downstream/http-endpoint.js";
import { type McpGatewayOptions, openMcpGateway } from "./open-gateway.js";
import { memoryPins } from "./tools/pins.js";

const MAX_BODY_BYTES = 8 * 2 ** 20;

export interface McpHandlerOptions extends Omit<McpGatewayOptions, "session">, OriginOptions {
  /** Each agent's token is one session, and gives it its principal, tenant and grant. */
  readonly tokens: Tokens;
}

export interface McpHandler {
  /** Serves Streamable HTTP at whatever path it is mounted on. */
  fetch(request: Request): Promise<Response>;
  announceTools(): Promise<void>;
  close(): Promise<void>;
}

/**
 * The gateway as a Fetch handler. Each token gets its own connections to the servers when it is first used,
 * so no server's state, logs or questions can cross from one principal to another.
 */
export function createMcpHandler(options: McpHandlerOptions): McpHandler {
  const { tokens, log, pins = memoryPins() } = options;
  const endpoints = new Map<string, Promise<HttpEndpoint>>();

  async function open({ id, principal, tenant, grant }: Identity): Promise<HttpEndpoint> {
    try {
      const session = { id: `mcp-${id}`, principal, tenant, grant };
      return new HttpEndpoint(await openMcpGateway({ ...options, pins, session }));
    } catch (error) {
      endpoints.delete(id);
      log?.(messageOf(error));
      throw new HttpError(502, "gateway_unavailable", "The MCP servers could not be started. See the gateway's log.");
    }
  }

  async function withEach(action: (endpoint: HttpEndpoint) => Promise<void>): Promise<void> {
    await Promise.allSettled([...endpoints.values()].map((endpoint) => endpoint.then(action)));
  }

  return {
    async fetch(request) {
      try {
        checkOrigin(request, options);
        const identity = tokens.authenticate(request, "agent");
        const body = request.method === "POST" ? await readJsonBody(request, MAX_BODY_BYTES) : undefined;
        const endpoint = endpoints.get(identity.id) ?? open(identity);
        endpoints.set(identity.id, endpoint);
        return await (await endpoint).handle(request, body);
      } catch (error) {
        return errorResponse(error);
      }
    },
    announceTools: () => withEach(({ gateway }) => gateway.announceTools()),
    close: () => withEach((endpoint) => endpoint.close()),
  };
}
