import {
  createTokens,
  errorResponse,
  type FetchHandler,
  generateToken,
  HttpError,
  type Listening,
  listen,
  loadTokens,
  type Tokens,
} from "../../gateway/http/index.js";
import type { Guard } from "../../guard/api.js";
import type { McpFlags } from "./flags.js";

const MCP_PATH = "/mcp";
const INBOX_PATH = "/inbox";

/** The gateway's web server: the inbox and, with `--http`, the MCP endpoint. Over stdio it opens at the first hold. */
export class Site {
  readonly tokens: Tokens;
  readonly hosts: readonly string[];
  readonly agentToken: string | undefined;
  /** The reviewer's token once it is in the log, which a server may be able to read. */
  readonly secrets: string[] = [];
  readonly #reviewerToken: string | undefined;
  readonly #guard: Guard;
  readonly #flags: McpFlags;
  #listening: Promise<Listening> | undefined;

  constructor(guard: Guard, flags: McpFlags) {
    const { principal, tenant } = flags;
    this.#guard = guard;
    this.#flags = flags;
    this.hosts = [flags.host, ...(flags.allowHost ?? [])];
    if (flags.tokens) {
      this.tokens = loadTokens(flags.tokens);
      return;
    }
    this.agentToken = generateToken();
    this.#reviewerToken = generateToken();
    this.tokens = createTokens([
      { token: this.agentToken, principal, tenant },
      { token: this.#reviewerToken, principal: "reviewer", tenant, role: "reviewer" },
    ]);
  }

  /** Returns the address of the MCP endpoint. */
  async open(mcp: FetchHandler): Promise<string> {
    this.#listening = this.#listen(mcp);
    return (await this.#listening).url + MCP_PATH;
  }

  async inboxLink(): Promise<string> {
    this.#listening ??= this.#listen(notFound);
    const { url } = await this.#listening;
    if (!this.#reviewerToken) return url + INBOX_PATH;
    this.secrets[0] = this.#reviewerToken;
    return `${url}${INBOX_PATH}#token=${this.#reviewerToken}`;
  }

  async close(): Promise<void> {
    await (await this.#listening)?.close();
  }

  async #listen(mcp: FetchHandler): Promise<Listening> {
    const { createInbox } = await import("../../gateway/inbox/create-inbox.js");
    const inbox = createInbox({ guard: this.#guard, tokens: this.tokens, hosts: this.hosts });
    function route(request: Request): Response | Promise<Response> {
      const { pathname } = new URL(request.url);
      if (pathname.startsWith(INBOX_PATH)) return inbox(request);
      return pathname === MCP_PATH ? mcp(request) : notFound();
    }
    return listen(route, this.#flags).catch((error: unknown) => {
      // The port may be free by the next hold.
      this.#listening = undefined;
      throw error;
    });
  }
}

function notFound(): Response {
  return errorResponse(new HttpError(404, "not_found", "Nothing is served at this path."));
}
