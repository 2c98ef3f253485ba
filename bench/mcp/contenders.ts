import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export type Transport = "stdio" | "http";
export type Revision = "2025-11-25" | "2026-07-28";

export interface Contender {
  readonly pid: number;
  call(name: string, args: Record<string, unknown>): Promise<void>;
  close(): Promise<void>;
}

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const JITI = here("../../node_modules/jiti/lib/jiti-cli.mjs");
const SERVER = [process.execPath, JITI, here("office-server.ts")];
const TOKEN = randomUUID();

// The SDK's HTTP client shares one signal among its requests, and Node warns of each until they are collected.
process.removeAllListeners("warning");

export function startPassThrough(
  style: "usual" | "lean",
  transport: Transport,
  revision: Revision,
): Promise<Contender> {
  return start([JITI, here("pass-through.ts"), style, transport, ...SERVER], transport, revision);
}

/** The built command, with its default settings. */
export function startGateway(transport: Transport, revision: Revision, nodeOptions: string[] = []): Promise<Contender> {
  const folder = mkdtempSync(join(tmpdir(), "esclusa-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const tokens = join(folder, "tokens.json");
  writeFileSync(tokens, JSON.stringify({ version: 1, tokens: [{ token: TOKEN, principal: "ana" }] }));
  const http = transport === "http" ? ["--http", "--port", "0", "--tokens", tokens] : [];
  const options = ["--policy", here("policy.yaml"), "--pins", folder, ...http];
  return start(
    [...nodeOptions, here("../../dist/cli/main.js"), "mcp", ...options, "--", ...SERVER],
    transport,
    revision,
  );
}

async function start(args: string[], transport: Transport, revision: Revision): Promise<Contender> {
  const mode = revision === "2025-11-25" ? "legacy" : { pin: revision };
  const client = new Client({ name: "bench", version: "1" }, { versionNegotiation: { mode } });
  const pid = await (transport === "stdio" ? connectStdio(client, args) : connectHttp(client, args));
  return {
    pid,
    async call(name, input) {
      const result = await client.callTool({ name, arguments: input });
      if (result.isError) throw new Error(`the call did not run: ${JSON.stringify(result)}`);
    },
    async close() {
      await client.close();
      if (transport === "http") process.kill(pid);
    },
  };
}

async function connectStdio(client: Client, args: string[]): Promise<number> {
  const transport = new StdioClientTransport({ command: process.execPath, args });
  await client.connect(transport);
  return transport.pid as number;
}

async function connectHttp(client: Client, args: string[]): Promise<number> {
  const child = spawn(process.execPath, args, { stdio: ["ignore", "inherit", "pipe"] });
  for await (const line of createInterface(child.stderr)) {
    const url = /http:\S+\/mcp/.exec(line)?.[0];
    if (!url) continue;
    const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
    return child.pid as number;
  }
  throw new Error("the contender ended before it listened");
}
