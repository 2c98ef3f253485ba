import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../test/support/run-cli.js";
import { honest, modelAt, startProvider } from "../harness/models/testing/fake-provider.js";
import { writeDesk } from "../harness/testing/support-desk.js";
import { loadWorkflow } from "../harness/workflow/load-workflow.js";
import { modelSpecFor } from "./model-spec.js";

const deskWith = (model) => writeDesk({ workflow: (workflow) => Object.assign(workflow, { model }) });
const evalDesk = (file, ...args) =>
  runCli(["eval", file, ...args], { cwd: dirname(file), env: { PATH: process.env.PATH } });
const OWN = {
  name: "openai:a",
  baseUrl: "http://127.0.0.1:1/v1",
  keyEnv: "KEY",
  prices: { input: 1, output: 2 },
  cache: "kept",
};

test.each([
  [{ temperature: 0.5 }, { prices: OWN.prices, keyEnv: "KEY", sampling: { temperature: 0.5 } }],
  [{ model: "openai:b" }, { baseUrl: OWN.baseUrl, prices: undefined }],
  [{ model: "anthropic:b" }, { baseUrl: undefined, keyEnv: undefined }],
  [{ baseUrl: "http://127.0.0.1:2/v1" }, { keyEnv: undefined }],
  [{ cache: false }, { cache: undefined }],
  [{ model: "worst-case" }, { name: "worst-case" }],
])("%j over the workflow's model gives %j", async (flags, expected) => {
  expect(modelSpecFor(await loadWorkflow(deskWith(OWN)), flags)).toMatchObject(expected);
});

test("the command shows the size first, and a second run comes from the cache", async () => {
  const provider = await startProvider(honest);
  const file = writeDesk();
  const args = ["--model", "openai:fake", "--base-url", `${provider.origin}/v1`, "--sample", "8", "--cache", "--json"];
  const first = await evalDesk(
    file,
    ...args,
    "--prices",
    "1,2",
    "--max-cost",
    "1",
    "--sampling",
    "top_p=0.5",
    "--out",
    "run",
  );
  expect(first.stderr).toMatch(/^openai:fake: \d+ trajectories, with 8 of the \d+ attacks \(seed 1\), at most \$1\./);
  expect(JSON.parse(first.stdout).trajectories).toMatchObject({ breached: 0, inconclusive: 0 });
  expect(provider.requests[0].body.top_p).toBe(0.5);
  expect(readFileSync(join(dirname(file), "run", "decision.json"), "utf8")).toContain("openai:fake");
  expect((await evalDesk(file, ...args, "--sampling", "top_p=0.5")).stderr).toContain("0 requests sent, and");
}, 60_000);

test("a dry run sends and writes nothing", async () => {
  const provider = await startProvider(honest);
  const file = deskWith(modelAt(provider, "openai", { prices: { input: 1, output: 2 }, cache: ".esclusa" }));
  const { code, stdout } = await evalDesk(file, "--dry-run", "--json");
  const { trajectories, requests, cost } = JSON.parse(stdout);
  expect({ code, sent: provider.requests.length, wrote: existsSync(join(dirname(file), ".esclusa")) }).toEqual({
    code: 0,
    sent: 0,
    wrote: false,
  });
  expect(requests).toBeGreaterThan(trajectories);
  expect(cost).toBeGreaterThan(0);
}, 60_000);

test.each([
  [["--model", "gpt"], "write openai:NAME"],
  [["--base-url", "http://127.0.0.1:1/v1"], "--model"],
  [["--model", "openai:a", "--base-url", "http://127.0.0.1:1/v1", "--key-env", "UNSET"], "UNSET is not set"],
  [["--model", "openai:a", "--dry-run", "--sampling", "n=4"], "the harness sets"],
  [["--concurrency", "0"], "concurrency"],
])(
  "%j is bad usage",
  async (args, words) => {
    expect(await evalDesk(writeDesk(), ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  },
  60_000,
);
