import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { CLI, tempDir } from "../support/run-cli.js";
import { POLICY } from "../ways-in/office.js";

/** Runs the built `esclusa serve` in front of a provider, with none of this machine's keys. */
export async function serve(providerUrl: string, ...args: string[]) {
  const policy = join(tempDir(), "policy.json");
  writeFileSync(policy, JSON.stringify(POLICY));
  const upstreams = ["--openai", `${providerUrl}/v1`, "--anthropic", providerUrl];
  const child = spawn(
    process.execPath,
    [CLI, "serve", "--policy", policy, "--port", "0", "--json", ...upstreams, ...args],
    {
      env: {},
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const exited = once(child, "exit");
  async function stop() {
    child.kill();
    return (await exited)[0];
  }
  onTestFinished(async () => void (await stop()));
  for await (const line of createInterface(child.stdout)) return { ...JSON.parse(line), stop };
  throw new Error("esclusa serve did not start");
}
