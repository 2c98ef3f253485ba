import { type Command, Option } from "commander";
import type { McpFlags } from "../mcp/flags.js";
import { acceptChanges, showChanges } from "../mcp/review-changes.js";
import { portOption } from "../port-option.js";
import { storeOption } from "../store-option.js";

export function configure(command: Command): void {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  command
    .usage("--policy <file> [options] -- <command...>")
    .argument("[command...]", "the server to start, with its arguments")
    .requiredOption("--policy <file>", "the policy")
    .option("--config <file>", "several servers, in place of a command")
    .option("--env <NAME[=VALUE]>", "give the server this variable; it inherits none (repeatable)", collect)
    .option("--only-way-in", "nothing else reaches the model, so the session starts clean")
    .addOption(new Option("--confirm <where>", "who is asked first").choices(["client", "inbox"]).default("client"))
    .addOption(storeOption())
    .addOption(new Option("--session <id>", "resume this session of the store (default: a new one)").conflicts("http"))
    .option("--principal <id>", "who the agent acts for, unless its token says", "local")
    .option("--tenant <id>", "their tenant, unless the token says", "default")
    .option("--http", "serve Streamable HTTP in place of stdio")
    .option("--tokens <file>", "who may connect and approve (default: log new tokens)")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .addOption(portOption(0))
    .option("--allow-host <name>", "a host name that clients use, besides loopback (repeatable)", collect)
    .option("--pins <folder>", "where tool definitions are pinned (default: beside the policy)")
    .addOption(new Option("--changes", "show the changed definitions that are withheld").conflicts("accept"))
    .option("--accept <id...>", "accept changed definitions")
    .addOption(new Option("--json", "print changes as JSON"))
    .action(async (words: string[], flags: McpFlags) => {
      if (flags.changes) return showChanges(flags);
      if (flags.accept) return acceptChanges(flags, flags.accept);
      return (await import("../mcp/run-gateway.js")).runGateway(flags, words);
    });
}
