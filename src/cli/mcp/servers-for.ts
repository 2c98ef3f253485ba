import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { readServers, type ServerOptions } from "../../gateway/mcp/index.js";
import type { McpFlags } from "./flags.js";

export function serversFor(
  { config, env = [] }: Pick<McpFlags, "config" | "env">,
  [command, ...args]: string[],
): Record<string, ServerOptions> {
  if (command && !config) return { default: { command, args, env: Object.fromEntries(env.map(variable)) } };
  if (config && !command && env.length === 0) return readServers(config);
  const cause = config ? "--config takes the place of the command and of --env" : "no server was given";
  throw new EsclusaError("bad_usage", cause, "write either -- COMMAND... or --config FILE");
}

function variable(setting: string): [name: string, value: string] {
  const [name = "", ...parts] = setting.split("=");
  const value = parts.length > 0 ? parts.join("=") : process.env[name];
  if (value !== undefined) return [name, value];
  throw new EsclusaError("missing_variable", `the variable ${quote(name)} is not set`, "set it, or write NAME=VALUE");
}
