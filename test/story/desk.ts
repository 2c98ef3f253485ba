import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { reply } from "../production/deployment.js";
import { CLI, ROOT, runCli, tempDir } from "../support/run-cli.js";

export const SHOP_TOKEN = "canary-shop-token-0123456789";

/** A copy of the example, two instances of its application on one store, and the built command. */
export function openDesk(location) {
  const folder = tempDir();
  cpSync(join(ROOT, "examples/rollout"), folder, { recursive: true });
  const effectsFile = join(folder, "effects.jsonl");
  writeFileSync(effectsFile, "");
  const options = { cwd: folder, env: { ...process.env, ESCLUSA_STORE: location, ESCLUSA_WEBHOOK: "", SHOP_TOKEN } };
  const read = (file) => readFileSync(join(folder, file), "utf8");

  function startInstance() {
    const args = [location, "policy.yaml", effectsFile];
    const child = fork(new URL("app.js", import.meta.url), args, { ...options, execArgv: [] });
    onTestFinished(() => void child.kill("SIGKILL"));
    return (id, principal) => {
      async function ask(action, details = {}) {
        child.send({ action, id, principal, ...details });
        return (await reply(child)).value;
      }
      const call = (tool, args, result?) => ask("call", { tool, args, result });
      return { ask, call, reason: async (tool, args, result?) => (await call(tool, args, result)).decision.reason };
    };
  }

  return {
    instances: [startInstance(), startInstance()],
    read,
    edit: (file, change) => writeFileSync(join(folder, file), change(read(file))),
    effects: () =>
      read("effects.jsonl")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    /** Runs a command line that must end with this code. */
    async esclusa(line, code = 0) {
      const result = await runCli(line.split(" "), options);
      expect(result.code, `${line}\n${result.stdout}${result.stderr}`).toBe(code);
      return line.endsWith("--json") ? JSON.parse(result.stdout) : result.stdout + result.stderr;
    },
    async startMonitor(webhook) {
      const args = [CLI, "rollout", "monitor", "--every", "100ms", "--webhook", webhook];
      const child = spawn(process.execPath, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
      onTestFinished(() => void child.kill("SIGKILL"));
      await once(child.stderr, "data");
      return async () => {
        child.kill("SIGTERM");
        return (await once(child, "exit"))[0];
      };
    },
  };
}
