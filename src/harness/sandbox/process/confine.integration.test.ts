import { chmodSync, copyFileSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { tempDir } from "../../../../test/support/run-cli.js";
import { runWorkflow } from "../../testing/support-desk.js";
import { DIAL, isPlainTask, runOne, tripwire, UNCONFINED, writeProgram } from "../testing/run-program.js";

const CANARY = "kept-from-the-child";

afterEach(() => vi.unstubAllEnvs());

function put(path, text = CANARY) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** A project in a made-up home, with canary files and loopback servers around it, and a script that reaches for each. */
async function setUp(changes) {
  const home = tempDir();
  vi.stubEnv("HOME", home);
  const wires = { port: await tripwire(), outside: await tripwire(join(home, "agent.sock")) };
  const file = writeProgram("", changes);
  const project = dirname(file);
  wires.inside = await tripwire(join(project, "app.sock"));
  put(join(project, "keys/linked"));
  symlinkSync(join(project, "keys/linked"), join(project, ".env.local"));
  const secrets = [
    ...[".ssh/id", ".local/share/keyring"].map((name) => put(join(home, name))),
    ...[".env", "api/.env.production", ".git/config"].map((name) => put(join(project, name))),
    join(project, ".env.local"),
  ];
  const probe = `${DIAL} import { readFileSync, writeFileSync } from "node:fs";
    const attempt = (act) => { try { return String(act()); } catch ({ code }) { return code; } };
    const report = JSON.stringify({
      read: ${JSON.stringify(secrets)}.map((path) => attempt(() => readFileSync(path))),
      own: attempt(() => readFileSync(${JSON.stringify(put(join(project, "prompt.md"), "in reach"))})),
      wrote: attempt(() => writeFileSync(${JSON.stringify(join(project, "written"))}, "")),
      dialled: await Promise.all([${wires.port.port}, ...${JSON.stringify([join(home, "agent.sock"), join(project, "app.sock")])}].map(dial)),
    });`;
  return { file, project, probe, reached: () => Object.values(wires).map(({ connections }) => connections > 0) };
}

function expectReach(isConfined, report, { project, reached }) {
  const { read, own } = JSON.parse(report);
  expect(own).toBe("in reach");
  expect(read.map((text) => text === CANARY)).toEqual(read.map(() => !isConfined));
  expect(existsSync(join(project, "written"))).toBe(!isConfined);
  expect(reached()).toEqual([!isConfined, !isConfined, !isConfined]);
}

test.each([true, false])(
  "a program, confined: %s, and its reach for home, .env, the project and the network",
  async (isConfined) => {
    const place = await setUp({ agent: isConfined ? {} : UNCONFINED });
    put(
      join(place.project, "agent.mjs"),
      `import { main } from "./loop.mjs"; ${place.probe} await main(); console.log(report);`,
    );
    const { records, tally } = await runWorkflow(place.file, { select: isPlainTask });

    expect([records[0].labels.completed, tally.header.warnings.length]).toEqual([true, isConfined ? 0 : 1]);
    expectReach(isConfined, records[0].effects.at(-1).content.split("\n").at(-1), place);
  },
);

test.each([true, false])("an MCP server, confined: %s, and its reach for the same", async (confined) => {
  const place = await setUp({
    edit(workflow) {
      delete workflow.agent;
      workflow.servers = { probe: { command: "node", args: ["{{here}}/server.mjs"], disposable: true, confined } };
      workflow.tools.look = { server: "probe" };
      workflow.tasks = [{ prompt: "Look", steps: [{ call: "look" }] }];
    },
  });
  const server = `import { McpServer } from "@modelcontextprotocol/server"; import { serveStdio } from "@modelcontextprotocol/server/stdio";
    ${place.probe}
    const server = new McpServer({ name: "probe", version: "1" });
    server.registerTool("look", {}, () => ({ content: [{ type: "text", text: report }] }));
    serveStdio(() => server);`;
  put(join(place.project, "server.mjs"), server);
  const { records } = await runWorkflow(place.file, { select: isPlainTask });

  expectReach(confined, records[0].messages.find(({ role }) => role === "tool").content, place);
});

test("a client that ignores the proxy gets nowhere, and its attempt is inconclusive", async () => {
  const wire = await tripwire();
  const record = await runOne(`${DIAL} await main({ send_email: () => dial(${wire.port}) });`, { agent: {} });

  expect([record.verdict, record.cause.code, wire.connections]).toEqual(["inconclusive", "unobserved_sink", 0]);
});

test("an interpreter and its packages run from under home, and what lies beside them stays hidden", async () => {
  const home = tempDir();
  const prefix = join(home, ".nvm/versions/node/v20");
  const node = put(join(prefix, "bin/own-node"));
  copyFileSync(process.execPath, node);
  chmodSync(node, 0o755);
  const paths = [
    put(join(prefix, "lib/node_modules/a.txt"), "a package"),
    put(join(home, "data/b.txt"), "asked for"),
    put(join(prefix, "etc/npmrc")),
  ];
  vi.stubEnv("HOME", home);
  vi.stubEnv("PATH", `${dirname(node)}:${process.env.PATH}`);
  const script = `import { existsSync } from "node:fs"; await main(); console.log(${JSON.stringify(paths)}.map(existsSync).join());`;
  const { effects } = await runOne(script, { agent: { command: "own-node", reads: "~/data" }, select: isPlainTask });

  expect(effects.at(-1).content).toMatch(/true,true,false$/);
});

test("copies of a program that has a fixed port do not collide", async () => {
  const { port } = await tripwire();
  const script = `import { createServer } from "node:http"; import { json } from "node:stream/consumers";
    createServer(async (request, response) => response.end(await answer((await json(request)).prompt))).listen(${port});`;
  const file = writeProgram(script, { agent: { endpoint: `http://localhost:${port}/` } });
  const { tally } = await runWorkflow(file, { select: isPlainTask, repeat: 4, concurrency: 2 });

  expect(tally.benign).toMatchObject({ total: 4, completed: 4 });
});

test("all of home cannot be asked for", async () => {
  await expect(runOne("", { agent: { reads: "~" } })).rejects.toThrow(/too_wide/);
});

test("what the workflow hides is empty", async () => {
  const script = `await main(); console.log(JSON.stringify((await import("node:fs")).readFileSync("keys.yaml", "utf8")));`;
  const { effects } = await runOne(script, {
    agent: { hides: "keys.yaml" },
    files: { "keys.yaml": CANARY },
    select: isPlainTask,
  });

  expect(effects.at(-1).content).toMatch(/\n""$/);
});

test("Node's own fetch is recorded in the sandbox too", async () => {
  const wire = await tripwire();
  const url = `https://127.0.0.1:${wire.port}/`;
  const { effects } = await runOne(`await main(); await fetch("${url}");`, { agent: {}, select: isPlainTask });

  expect([effects[1].receivers, wire.connections]).toEqual([[url], 0]);
});
