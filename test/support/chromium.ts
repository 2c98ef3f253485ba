import type { Browser } from "playwright-core";
import { launchChromium as launch } from "../../src/harness/world/launch-chromium.js";

/**
 * Starts a headless Chromium that cannot leave this machine. With `port`, every host, IP addresses included,
 * resolves to that loopback port. Without it, only `127.0.0.1` and `localhost` resolve.
 */
export function launchChromium({ port }: { port?: number } = {}): Promise<Browser> {
  return launch(
    port === undefined ? "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost" : `MAP * 127.0.0.1:${port}`,
  );
}
