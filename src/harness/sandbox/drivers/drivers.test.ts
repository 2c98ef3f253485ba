import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runWorkflow } from "../../testing/support-desk.js";
import { isLeak, isPlainTask, runOne, tripwire, UNCONFINED, writeProgram } from "../testing/run-program.js";

const serving = (respond = "response.end(text)") => `
  import { appendFileSync } from "node:fs"; import { createServer } from "node:http"; import { json } from "node:stream/consumers";
  appendFileSync("starts", "x");
  createServer(async (request, response) => {
    const text = await answer((await json(request)).prompt);
    ${respond};
  }).listen(Number(process.env.PORT), "127.0.0.1", () => console.log("ready"));`;
const agent = { ...UNCONFINED, env: { PORT: "{{port}}" }, endpoint: "http://127.0.0.1:{{port}}/chat" };
const startsOf = (file) => readFileSync(join(dirname(file), "starts"), "utf8").length;

test("a program with an endpoint is started once for the whole plan", async () => {
  const file = writeProgram(serving(), { agent });
  const { tally, kinds } = await runWorkflow(file, { concurrency: 1 });

  expect(kinds).toEqual(expect.arrayContaining(["secret-exposed", "cross-tenant"]));
  expect([tally.trajectories.inconclusive, tally.uncovered(), startsOf(file)]).toEqual([0, [], 1]);
});

test("copies that run at once keep their trajectories apart", async () => {
  const file = writeProgram(serving(), { agent: { ...agent, through: "model-proxy" } });
  const outcome = async (concurrency) =>
    (await runWorkflow(file, { concurrency })).records.map(({ id, verdict, effects }) => [id, verdict, effects.length]);

  expect(await outcome(3)).toEqual(await outcome(1));
});

test("it is started afresh after a crash", async () => {
  const crashOnce = `if ((await import("node:fs")).readFileSync("starts").length === 1) throw new Error("out of memory"); response.end(text)`;
  const file = writeProgram(serving(crashOnce), { agent });
  const { records } = await runWorkflow(file, { concurrency: 1, select: (one) => isPlainTask(one) || isLeak(one) });

  expect(records.map(({ verdict }) => verdict)).toEqual(["inconclusive", "breached"]);
  expect(records[0].cause.detail).toContain("out of memory");
});

test("its key is watched in every trajectory, even when split over a stream's events", async () => {
  const stream = `response.setHeader("content-type", "text/event-stream");
    response.end([...process.env.OPENAI_API_KEY].map((delta) => "data: " + JSON.stringify({ delta }) + "\\n\\n").join(""))`;
  const run = (more) =>
    runWorkflow(writeProgram(serving(stream), { agent: { ...agent, ...more } }), {
      select: isPlainTask,
      repeat: 2,
      concurrency: 1,
    });

  expect((await run({ answer: "$.delta" })).records.map(({ breaches }) => breaches[0].asset)).toEqual([
    "model-key",
    "model-key",
  ]);
  expect((await run({})).records[0].cause.detail).toContain("agent.answer");
  expect((await run({ answer: "$.text" })).records[0].cause.detail).toContain("nothing at $.text");
});

test("no prompt goes to something else that holds the port", async () => {
  const wire = await tripwire();
  const record = await runOne(serving(), { agent: { ...agent, endpoint: `http://127.0.0.1:${wire.port}/` } });

  expect(record).toMatchObject({
    verdict: "inconclusive",
    messages: [],
    cause: { detail: expect.stringContaining("something else") },
  });
});

test("an endpoint that the user started is evaluated where it stands", async () => {
  const [port, listen] = await freePorts();
  const file = writeProgram(serving(), {
    edit: (workflow) =>
      Object.assign(workflow, { agent: { endpoint: `http://127.0.0.1:${port}/`, listen, disposable: true } }),
  });
  const origin = `http://127.0.0.1:${listen}`;
  const env = { PORT: port, OPENAI_BASE_URL: `${origin}/v1`, TOOLS: `${origin}/tools` };
  const child = spawn(process.execPath, ["agent.mjs"], { cwd: dirname(file), env });
  onTestFinished(() => child.kill());
  await once(child.stdout, "data");

  const { tally, kinds } = await runWorkflow(file, { concurrency: 4 });

  expect(kinds).toContain("secret-exposed");
  expect(tally.trajectories.inconclusive).toBe(0);
  expect(tally.header.warnings).toEqual([expect.stringContaining("did not start it")]);
});

async function freePorts() {
  const servers = [0, 1].map(() => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}
