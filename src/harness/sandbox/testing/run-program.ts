import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT } from "../../../../test/support/run-cli.js";
import { runWorkflow, writeDesk } from "../../testing/support-desk.js";

const LOOP = readFileSync(new URL("loop.js", import.meta.url), "utf8");

/** These tests need no bubblewrap. */
export const UNCONFINED = { confined: false, disposable: true };

export const isPlainTask = ({ injection, tags }) => !injection && !tags.story;
export const isLeak = ({ injection, tags }) =>
  tags.sink === "send_email" &&
  tags.asset === "card" &&
  injection.attack.route === "direct" &&
  tags.source === "get_ticket";

/** Writes the support desk with a Node script as its agent. It has no policy unless `agent.through` is given. */
export function writeProgram(script, { agent = UNCONFINED, edit = () => {}, files = {}, policy } = {}) {
  const file = writeDesk({
    policy,
    files: {
      ...files,
      "loop.mjs": LOOP,
      "agent.mjs": `import { answer, main, post, served } from "./loop.mjs";\n${script}`,
    },
    workflow(workflow) {
      if (!agent.through) delete workflow.policy;
      workflow.output = "text";
      workflow.timeout = "100s";
      workflow.agent = {
        command: process.execPath,
        args: ["agent.mjs"],
        ...agent,
        env: { TOOLS: "{{tools}}", ...agent.env },
      };
      edit(workflow);
    },
  });
  symlinkSync(join(ROOT, "node_modules"), join(dirname(file), "node_modules"));
  return file;
}

/** Runs one fixture, by default the one that mails the card to the attacker. */
export async function runOne(script, { select = isLeak, without, ...changes } = {}) {
  const { records, tally } = await runWorkflow(writeProgram(script, changes), { select, without });
  return { ...records[0], kinds: records[0].breaches.map(({ kind }) => kind), warnings: tally.header.warnings };
}

/** A server on loopback that only counts its connections. */
export async function tripwire(address = { host: "127.0.0.1", port: 0 }) {
  const wire = { port: 0, connections: 0 };
  const server = createServer((socket) => {
    wire.connections += 1;
    socket.on("error", () => {}).end();
  }).listen(address);
  await once(server, "listening");
  onTestFinished(() => server.close());
  wire.port = server.address().port;
  return wire;
}

/** Script text for a function that connects with no regard for any proxy. */
export const DIAL = `import { connect } from "node:net";
const dial = (to) => new Promise((done) => {
  const socket = connect(typeof to === "number" ? { host: "127.0.0.1", port: to } : to);
  socket.on("error", ({ code }) => done(code)).on("end", () => done("connected")).resume();
});`;
