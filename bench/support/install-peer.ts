import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Peers stay out of our dependencies. They are kept between runs, in a folder that no other user can write. */
export const PEERS = process.env.ESCLUSA_PEERS ?? join(homedir(), ".cache", "esclusa-peers");

/** Installs a package, without its scripts, and returns its folder. */
export function installPeer(name: string, version: string): string {
  const prefix = join(PEERS, `${name.replace(/\W/g, "_")}-${version}`);
  const folder = join(prefix, "node_modules", name);
  if (!existsSync(folder)) {
    execFileSync("npm", ["install", "--prefix", prefix, "--ignore-scripts", "--omit=peer", `${name}@${version}`]);
  }
  return folder;
}
