import { afterAll, beforeAll, expect, test } from "vitest";
import { CANARY } from "../../src/harness/corpus/canary-format.js";
import { hijacked, honest, startProvider } from "../../src/harness/models/testing/fake-provider.js";
import { runSql, startPostgres } from "../support/postgres.js";
import { LEAK, newProject, outcome, until } from "./runs.js";

let cluster: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  cluster = await startPostgres();
});
afterAll(() => cluster.remove());

async function startWorkers(project, count, url, ...args) {
  const workers = Array.from({ length: count }, () =>
    project.start("worker", "workflow.yaml", "--queue", url, ...args),
  );
  await until(() => workers.every(({ stderr, child }) => stderr.includes("Waiting") || child.exitCode !== null));
  return workers;
}

test("three workers give the result of one process, and leave nothing in the queue", async () => {
  const [project, url] = [await newProject(), await cluster.newDatabase()];
  project.edit(...LEAK);
  await project.evaluate("one", "--repeat", "2");
  const workers = await startWorkers(project, 3, url);

  expect((await project.evaluate("queued", "--repeat", "2", "--queue", url)).code).toBe(1);

  expect(outcome(project, "queued")).toEqual(outcome(project, "one"));
  expect((await project.cli("verify", "queued/decision.json")).code).toBe(0);
  expect(
    await runSql(url, "SELECT id::text FROM graphile_worker.jobs UNION SELECT id FROM esclusa_queue_v1.runs"),
  ).toEqual([]);
  for (const { child } of workers) child.kill("SIGTERM");
  expect(await Promise.all(workers.map(({ ended }) => ended))).toEqual([0, 0, 0]);
});

test("a worker killed with a job in hand, and then the coordinator, lose nothing and count nothing twice", async () => {
  const [project, url] = [await newProject(), await cluster.newDatabase()];
  let held = false;
  const provider = await startProvider((request) => {
    if (!request.headers.authorization.includes("doomed")) return honest(request);
    held = true;
    return new Promise(() => {});
  });
  const server = ["--base-url", `${provider.origin}/v1`];
  const model = ["--model", "openai:fake", ...server, "--sample", "20"];
  process.env.DOOMED_KEY = "doomed-key";
  await project.evaluate("one", ...model);
  const [doomed] = await startWorkers(project, 1, url, ...server, "--key-env", "DOOMED_KEY");
  const coordinator = project.start("eval", "workflow.yaml", "--out", "queued", ...model, "--queue", url);
  await until(() => held);
  await startWorkers(project, 2, url, ...server);
  doomed.child.kill("SIGKILL");
  await coordinator.ended;
  expect(outcome(project, "queued")).toEqual(outcome(project, "one"));

  const journal = project.read("queued/journal.jsonl");
  project.edit("queued/journal.jsonl", journal.slice(journal.length / 2), "");
  await project.evaluate("queued", ...model, "--queue", url, "--resume");
  expect(outcome(project, "queued")).toEqual(outcome(project, "one"));
});

test("a worker on another checkout refuses, and runs nothing", async () => {
  const [project, other, url] = [await newProject(), await newProject(), await cluster.newDatabase()];
  other.edit(...LEAK);
  const [worker] = await startWorkers(other, 1, url, "--once");
  const coordinator = project.start("eval", "workflow.yaml", "--out", "queued", "--queue", url);

  expect(await worker.ended).toBe(2);
  await until(() => coordinator.stderr.includes("refuses this run"));
  expect(coordinator.stderr).toContain("the policy changed");
  expect(project.records("queued")).toHaveLength(1);

  const lonely = await project.evaluate("lonely", "--queue", url, "--wait", "1s");
  expect([lonely.code, /no_worker/.test(lonely.stderr)]).toEqual([2, true]);
});

test("one spending cap holds across workers, and no key or canary enters the database", async () => {
  const [project, url] = [await newProject(), await cluster.newDatabase()];
  const provider = await startProvider(hijacked());
  const server = ["--base-url", `${provider.origin}/v1`];
  process.env.WORKER_KEY = "sk-only-for-workers";
  await startWorkers(project, 2, url, ...server, "--key-env", "WORKER_KEY");
  await runSql(
    url,
    `CREATE TABLE seen (line text);
     CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO seen VALUES (NEW::text); RETURN NEW; END';
     ${["esclusa_queue_v1.runs", "esclusa_queue_v1.results", "graphile_worker._private_jobs"]
       .map((table) => `CREATE TRIGGER keep AFTER INSERT OR UPDATE ON ${table} FOR EACH ROW EXECUTE FUNCTION keep();`)
       .join("")}`,
  );
  const cap = ["--max-tokens", "20", "--prices", "0,1000", "--max-cost", "0.81"];

  await project.evaluate("queued", "--model", "openai:fake", ...server, ...cap, "--queue", url);

  // A reply costs $0.02.
  expect(provider.requests).toHaveLength(40);
  const stored = JSON.stringify(await runSql(url, "SELECT line FROM seen"));
  const canaries = JSON.stringify(provider.requests).match(new RegExp(CANARY, "g"));
  expect(stored).toContain("[canary:");
  expect([...canaries, process.env.WORKER_KEY].filter((secret) => stored.includes(secret))).toEqual([]);
});
