import { accessSync, constants, existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, parse, resolve } from "node:path";
import { sha256 } from "../../core/digest.js";
import { PinFolder } from "../../gateway/mcp/tools/pin-folder.js";
import type { McpFlags } from "./flags.js";

/** Pins stand beside their policy, like a lock file. Those of a policy in a read-only folder go in the user's own. */
export function pinsFor({ pins, policy }: McpFlags): PinFolder {
  if (pins) return new PinFolder(pins);
  const { dir, name } = parse(resolve(policy));
  const beside = join(dir, `${name}.pins`);
  const state = process.env.XDG_STATE_HOME || join(homedir(), ".local", "state");
  const own = join(state, "esclusa", `${name}-${sha256(beside).slice(0, 12)}.pins`);
  return new PinFolder(existsSync(beside) || (isWritable(dir) && !existsSync(own)) ? beside : own);
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
