import { once } from "node:events";
import { unwatchFile, watchFile } from "node:fs";
import { messageOf } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import { createMcpHandler, type McpGatewayOptions, openMcpGateway, serveMcp } from "../../gateway/mcp/index.js";
import { createGuard } from "../../guard/create-guard.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { openStore } from "../../store/open-store.js";
import { warn } from "../print.js";
import type { McpFlags } from "./flags.js";
import { pinsFor } from "./pins-for.js";
import { serversFor } from "./servers-for.js";
import { Site } from "./site.js";

const PINS_POLL_MS = 2000;

interface Running {
  /** Resolves if the client leaves. */
  readonly ended: Promise<void>;
  announceTools(): Promise<void>;
  close(): Promise<void>;
}

/** Serves until the client leaves or a signal comes. Standard output is the protocol's, so all else goes to the log. */
export async function runGateway(flags: McpFlags, words: string[]): Promise<void> {
  const policy = loadPolicy(flags.policy);
  const servers = serversFor(flags, words);
  const pins = pinsFor(flags);
  const guard = createGuard({
    policy,
    store: flags.store ? await openStore(flags.store, { create: true }) : undefined,
  });
  try {
    const site = new Site(guard, flags);
    const options: McpGatewayOptions = {
      guard,
      servers,
      pins,
      log,
      onlyWayIn: flags.onlyWayIn,
      confirm: flags.confirm,
      secrets: () => site.secrets,
      onHeld: ({ tool }) =>
        site.inboxLink().then(
          (link) => log(`a call to ${tool} waits for approval: ${link}`),
          (error: unknown) => log(messageOf(error)),
        ),
    };
    const running = await (flags.http ? startHttp(options, site) : startStdio(options, flags));
    watchFile(pins.path, { interval: PINS_POLL_MS }, () => running.announceTools());
    await Promise.race([running.ended, once(process, "SIGINT"), once(process, "SIGTERM")]);
    unwatchFile(pins.path);
    await Promise.all([running.close(), site.close()]);
  } finally {
    await guard.store.close();
  }
  // A server's own children may hold its pipes open, and that must not keep the gateway alive.
  process.exit();
}

async function startStdio(options: McpGatewayOptions, { session, principal, tenant }: McpFlags): Promise<Running> {
  const gateway = await openMcpGateway({ ...options, session: { id: session, principal, tenant } });
  return { ...gateway, ended: serveMcp(gateway) };
}

async function startHttp(options: McpGatewayOptions, site: Site): Promise<Running> {
  // Servers start with a token's first request, but a mistake should show now.
  await (await openMcpGateway(options)).close();
  const handler = createMcpHandler({ ...options, tokens: site.tokens, hosts: site.hosts });
  log(`listening on ${await site.open(handler.fetch)}`);
  if (site.agentToken) log(`the agent's token: ${site.agentToken}`);
  log(`approval inbox: ${await site.inboxLink()}`);
  return { ...handler, ended: new Promise(() => {}) };
}

/** One line, so that a server's text cannot start one of its own. */
function log(line: string): void {
  warn(`esclusa: ${printable(line, 4000)}`);
}
