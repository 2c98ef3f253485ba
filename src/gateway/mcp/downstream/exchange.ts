import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { AS_SENT, type Fields, type Message } from "../protocol.js";

/** How long a person may take over a question. */
export const ANSWER_TIMEOUT_MS = 10 * 60_000;

/** One request of the client, and the ways back to it while the request lasts. */
export interface Exchange {
  readonly server: Server;
  readonly request: ServerContext["mcpReq"];
  readonly signal: AbortSignal;
  /** What the client can be asked during this request. */
  readonly capabilities: ClientCapabilities;
  ask(question: Message): Promise<Fields>;
}

/** An exchange whose questions, if it can ask any, are requests from the server, as in the 2025 revisions. */
export function directExchange(server: Server, { mcpReq: request }: ServerContext): Exchange {
  return {
    server,
    request,
    signal: request.signal,
    capabilities: request.envelope ? {} : (server.getClientCapabilities() ?? {}),
    ask: (question) => request.send(question, AS_SENT, { signal: request.signal, timeout: ANSWER_TIMEOUT_MS }),
  };
}

/** In the stateless revision, each request says what its client can do. */
export function statedCapabilities({ mcpReq }: ServerContext): ClientCapabilities {
  return ((mcpReq.envelope as Fields | undefined)?.[CLIENT_CAPABILITIES_META_KEY] ?? {}) as ClientCapabilities;
}

/** A client that names no mode has forms. */
export function showsForms({ capabilities: { elicitation } }: Exchange): boolean {
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}
