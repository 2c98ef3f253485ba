import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { runCli, tempDir } from "../support/run-cli.js";
import { openGuard } from "./open-guard.js";

export const READ = { tool: "read_inbox", args: {} };
export const TO_COLLEAGUE = { tool: "send_email", args: { to: "bo@acme.example", body: "Hi" } };
export const TO_STRANGER = { tool: "send_email", args: { to: "eve@evil.test", body: "Hi" } };

/** The child's next message. It fails if the child ends first. */
export async function reply(child) {
  const stop = new AbortController();
  const ended = once(child, "exit", stop).then(([code, signal]) => {
    throw new Error(`the process ended: ${signal ?? code}`);
  });
  const [message] = await Promise.race([once(child, "message", stop), ended]).finally(() => stop.abort());
  return message;
}

/** An application on a new store: this process's guard, more instances as child processes, and the command. */
export async function deploy(backend, options = {}) {
  const location = await backend.place();
  const file = join(tempDir(), "effects.jsonl");
  writeFileSync(file, "");
  const guard = openGuard(location, options);
  onTestFinished(() => guard.store.close());
  const open = (id, more = {}) => guard.session({ id, principal: "ana", tenant: "acme", ...more });

  function spawn(program, ...args) {
    const child = fork(new URL(program, import.meta.url), [location, file, ...args], { execArgv: [] });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  }
  const cli = (...args) => runCli(args, { env: { ...process.env, ESCLUSA_STORE: location } });

  return {
    location,
    guard,
    open,
    spawn,
    cli,
    session: await open("chat"),
    json: async (...args) => JSON.parse((await cli(...args, "--json")).stdout),
    sql: (text) => backend.sql(location, text),
    /** What the children wrote. */
    effects: () =>
      readFileSync(file, "utf8")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    /** Starts another instance, and gives a function that makes one call there. */
    server() {
      const child = spawn("server.js");
      return (call) => {
        child.send({ session: "chat", ...call });
        return reply(child);
      };
    },
  };
}
