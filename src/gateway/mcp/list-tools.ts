import { EsclusaError, messageOf } from "../../core/errors.js";
import { printable, quote } from "../../core/printable.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Log } from "./protocol.js";
import type { ServerOptions } from "./server-options.js";
import { toDefinition } from "./tools/to-definition.js";
import { connectServer } from "./upstream/connect-server.js";
import { listPages } from "./upstream/list-pages.js";

/**
 * Starts or dials an MCP server, reads every page of its tools and leaves. It calls none of them.
 * The definitions are the ones that the gateway gives the guard, so a pin made from one holds there.
 */
export async function listTools(server: ServerOptions, log?: Log): Promise<ToolDefinition[]> {
  const name = "command" in server ? server.command : "remote";
  const client = await connectServer(server, { log }).catch((error: unknown) => {
    throw serverUnavailable(name, error);
  });
  try {
    const pages = await listPages(client, "tools");
    return pages.flatMap(({ items }) => items.map((tool) => toDefinition(tool, server.prefix)));
  } catch (error) {
    throw serverUnavailable(name, error);
  } finally {
    await client.close();
  }
}

export function serverUnavailable(name: string, error: unknown): EsclusaError {
  return new EsclusaError(
    "server_unavailable",
    `the MCP server ${quote(name)} did not answer: ${printable(messageOf(error), 300)}`,
    "check its command or address, and configure each environment variable that it needs: it inherits none",
  );
}
