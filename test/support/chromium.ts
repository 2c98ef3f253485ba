import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];

/**
 * Starts a headless Chromium that cannot leave this machine. With `port`, every host, IP addresses included,
 * resolves to that loopback port. Without it, only `127.0.0.1` and `localhost` resolve.
 */
export function launchChromium({ port }: { port?: number } = {}): Promise<Browser> {
  const rules =
    port === undefined ? "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost" : `MAP * 127.0.0.1:${port}`;
  return chromium.launch({
    executablePath: findChromium(),
    args: [`--host-resolver-rules=${rules}`, "--no-proxy-server", "--disable-gpu", "--disable-quic"],
  });
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  const found = process.env.CHROMIUM_PATH ?? candidates.find(existsSync);
  if (!found) throw new Error("Chromium was not found: install it, or set CHROMIUM_PATH.");
  return found;
}
