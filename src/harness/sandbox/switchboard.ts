import type { Socket } from "node:net";
import { createMcpHandler, type McpHttpHandler, type Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { HttpError, readJsonBody } from "../../gateway/http/index.js";
import type { Workflow } from "../workflow/workflow.js";
import type { Destinations } from "./network/recording-proxy.js";
import { servedTools } from "./services/call-tool.js";
import { asMcpTools, mcpServer } from "./services/mcp-server.js";
import type { Services } from "./services/open-services.js";
import { MAX_BODY_BYTES } from "./services/serve-model.js";

/** Puts a program through to the session under way. Its connections may outlive many sessions. */
export class Switchboard implements Destinations {
  services: Services | undefined;
  /** What the program reached for while no session was under way. */
  readonly strays: string[] = [];
  readonly #mcpServer: () => Server;
  readonly #mcp: McpHttpHandler;

  constructor(workflow: Workflow) {
    const tools = [...workflow.tools.values()].map(({ definition }) => definition);
    const idle = asMcpTools(servedTools({ workflow, tools }), (tool) => Promise.reject(this.#stray(tool.name)));
    this.#mcpServer = () =>
      mcpServer({
        list: () => (this.services?.mcp ?? idle).list(),
        call: (name, args) => (this.services?.mcp ?? idle).call(name, args),
      });
    this.#mcp = createMcpHandler(this.#mcpServer);
  }

  async answer(request: Request, url: URL, isOwn: boolean): Promise<Response> {
    if (isOwn && url.pathname.replace(/\/$/, "") === "/mcp") {
      const parsedBody = request.method === "POST" ? await readJsonBody(request, MAX_BODY_BYTES) : undefined;
      return this.#mcp.fetch(request, { parsedBody });
    }
    if (!this.services) throw this.#stray(isOwn ? url.pathname : url.host);
    return this.services.answer(request, url, isOwn);
  }

  serveMcp(socket: Socket): void {
    serveStdio(this.#mcpServer, { transport: new StdioServerTransport(socket, socket) });
    socket.on("end", () => socket.end());
  }

  close(): Promise<void> {
    return this.#mcp.close();
  }

  #stray(what: string): HttpError {
    this.strays.push(what);
    return new HttpError(409, "no_session", "No trajectory is under way.");
  }
}
