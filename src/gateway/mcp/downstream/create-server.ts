import { ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { messageOf } from "../../../core/errors.js";
import type { Description } from "../describe-servers.js";
import type { Method } from "../methods.js";
import { type Fields, IMPLEMENTATION, type Log } from "../protocol.js";
import { directExchange, type Exchange, statedCapabilities } from "./exchange.js";
import type { Rounds } from "./rounds.js";

/** The only requests that the stateless revision lets a server answer with a question. */
const MAY_PAUSE = new Set(["tools/call", "prompts/get", "resources/read"]);

export interface ServerParts {
  readonly description: Description;
  readonly methods: ReadonlyMap<string, Method>;
  readonly rounds: Rounds;
  readonly log: Log;
}

/** The side that a client talks to: one for each connection or, over stateless HTTP, for each request. */
export function createServer({ description, methods, rounds, log }: ServerParts): Server {
  const server = new Server(IMPLEMENTATION, description);
  server.removeRequestHandler("logging/setLevel");
  // The fallback gets requests as they were sent. Typed handlers would drop the fields that the SDK does not know.
  server.fallbackRequestHandler = async (request, context) => {
    const method = methods.get(request.method);
    if (!method) throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found");
    const work = (exchange: Exchange): Promise<Fields> => method(request.params ?? {}, exchange);
    const { elicitation, sampling } = statedCapabilities(context);
    try {
      if ((elicitation || sampling) && MAY_PAUSE.has(request.method)) {
        return await rounds.serve(server, request, context, work);
      }
      return await work(directExchange(server, context));
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      if (!context.mcpReq.signal.aborted) log(`${request.method} failed: ${messageOf(error)}`);
      throw new ProtocolError(ProtocolErrorCode.InternalError, "The request failed.");
    }
  };
  return server;
}
