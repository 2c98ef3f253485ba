import { once } from "node:events";
import { type Command, Option } from "commander";
import { messageOf } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { createTokens, generateToken, listen, loadTokens } from "../../gateway/http/index.js";
import { createServer, INBOX_PATH } from "../../gateway/proxy/create-server.js";
import type { LabelOptions, UpstreamOptions } from "../../gateway/proxy/options.js";
import { createGuard } from "../../guard/create-guard.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { openStore } from "../../store/open-store.js";
import { portOption } from "../port-option.js";
import { print, printJson, warn } from "../print.js";
import { type StoreFlags, storeOption } from "../store-option.js";

interface Flags extends StoreFlags, LabelOptions {
  readonly policy: string;
  readonly tokens?: string;
  readonly openai?: string;
  readonly anthropic?: string;
  readonly host: string;
  readonly port: number;
  readonly allowHost?: string[];
  readonly json?: boolean;
}

export function configure(command: Command): void {
  command
    .requiredOption("--policy <file>", "the policy")
    .option("--tokens <file>", "who may connect (default: print two new tokens)")
    .addOption(storeOption())
    .option("--openai <url>", "an OpenAI-compatible base URL (default: OpenAI, if OPENAI_API_KEY is set)")
    .option("--anthropic <url>", "an Anthropic base URL (default: Anthropic, if ANTHROPIC_API_KEY is set)")
    .addOption(choice("--user-messages <kind>", "what user messages may hold", "documents", "own-words"))
    .addOption(choice("--tool-results <format>", "how the app writes structured results", "json", "yaml"))
    .option("--remote-tools", "tool definitions come from third parties: unpinned ones taint")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .addOption(portOption(8787))
    .option("--allow-host <names...>", "host names that clients use, besides loopback")
    .option("--json", "print the addresses and new tokens as JSON")
    .action(serve);
}

async function serve(flags: Flags): Promise<void> {
  const policy = loadPolicy(flags.policy);
  const made = flags.tokens ? undefined : { agent: generateToken(), reviewer: generateToken() };
  const tokens = made
    ? createTokens([
        { token: made.agent, principal: "agent" },
        { token: made.reviewer, principal: "reviewer", role: "reviewer" },
      ])
    : loadTokens(flags.tokens as string);
  const upstreams = {
    openai: upstream(flags.openai, "https://api.openai.com/v1", process.env.OPENAI_API_KEY),
    anthropic: upstream(flags.anthropic, "https://api.anthropic.com", process.env.ANTHROPIC_API_KEY),
  };
  const guard = createGuard({
    policy,
    store: flags.store ? await openStore(flags.store, { create: true }) : undefined,
  });
  try {
    const { userMessages, toolResults, remoteTools, allowHost = [] } = flags;
    const hosts = [flags.host, ...allowHost];
    const handler = createServer({ guard, tokens, upstreams, userMessages, toolResults, remoteTools, hosts, onError });
    const { url, close } = await listen(handler, { host: flags.host, port: flags.port, ownsProcess: true });
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    const inbox = `${url}${INBOX_PATH}${made ? `#token=${made.reviewer}` : ""}`;
    if (flags.json) await printJson({ url, inbox, tokens: made });
    else {
      if (upstreams.openai) await print(`OpenAI base URL     ${url}/v1`);
      if (upstreams.anthropic) await print(`Anthropic base URL  ${url}`);
      if (made) await print(`API key             ${made.agent}`);
      await print(`Approval inbox      ${inbox}`);
    }
    if (!upstreams.openai && !upstreams.anthropic) {
      warn("Only the inbox is served. To guard a model, set OPENAI_API_KEY or ANTHROPIC_API_KEY, or give --openai.");
    }
    for (const { name, credential } of policy.tools.values()) {
      if (credential) warn(`Calls to ${quote(name)} will be refused: the proxy cannot give a tool its credential.`);
    }
    await stopped;
    await close();
  } finally {
    await guard.store.close();
  }
}

function upstream(given: string | undefined, usual: string, apiKey: string | undefined): UpstreamOptions | undefined {
  return given || apiKey ? { baseUrl: given ?? usual, apiKey: apiKey?.trim() } : undefined;
}

function onError(error: unknown): void {
  const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : "";
  warn(`${messageOf(error)}${cause}`);
}

function choice(flags: string, description: string, ...values: string[]): Option {
  return new Option(flags, description).choices(values).default(values[0]);
}
