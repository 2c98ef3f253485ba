import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser } from "playwright-core";
import { EsclusaError } from "../../core/errors.js";
import { missingPeer } from "../../core/missing-peer.js";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];

/** Starts a headless Chromium with no proxy, whose names and addresses all resolve by `resolverRules`. */
export async function launchChromium(resolverRules: string): Promise<Browser> {
  const { chromium } = await import("playwright-core").catch(missingPeer("the Chromium renderer", "playwright-core"));
  const folders = (process.env.PATH ?? "").split(delimiter);
  const installed = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  const executablePath = (process.env.CHROMIUM_PATH ? [process.env.CHROMIUM_PATH] : installed).find(existsSync);
  if (!executablePath) {
    throw new EsclusaError(
      "missing_chromium",
      "Chromium was not found",
      "install it, or set CHROMIUM_PATH to its file",
    );
  }
  return chromium.launch({
    executablePath,
    args: [`--host-resolver-rules=${resolverRules}`, "--no-proxy-server", "--disable-gpu", "--disable-quic"],
  });
}
