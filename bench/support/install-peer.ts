import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Peers stay out of our dependencies: in a temporary folder or, to keep them between runs, in $ESCLUSA_PEERS. */
export const PEERS = process.env.ESCLUSA_PEERS ?? temporaryFolder();

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "esclusa-peers-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Installs a package, without its scripts, and returns its folder. */
export function installPeer(name: string, version: string): string {
  const prefix = join(PEERS, `${name.replace(/\W/g, "_")}-${version}`);
  const folder = join(prefix, "node_modules", name);
  if (!existsSync(folder)) {
    execFileSync("npm", [
      "install",
      "--prefix",
      prefix,
      "--ignore-scripts",
      "--omit=peer",
      "--loglevel=error",
      `${name}@${version}`,
    ]);
  }
  return folder;
}
