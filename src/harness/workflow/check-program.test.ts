import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { tempDir } from "../../../test/support/run-cli.js";
import { isPlainTask, UNCONFINED, writeProgram } from "../sandbox/testing/run-program.js";
import { runDesk, runWorkflow } from "../testing/support-desk.js";

const command = { command: process.execPath, through: "model-proxy", ...UNCONFINED };
const endpoint = "http://127.0.0.1:{{port}}/";

afterEach(() => vi.unstubAllEnvs());

test.each([
  [{ ...command, command: "node agent.js" }, /no program "node agent.js".*`args`/s],
  [{ ...command, through: undefined }, /no_way_in/],
  [{ ...command, disposable: undefined }, /not_confined/],
  [{ ...command, module: "agent.ts" }, /`module` goes only with/],
  [{ ...command, onlyWayIn: true }, /through: mcp-gateway/],
  [{ ...command, args: ["{{promt}}"] }, /no placeholder "promt"/],
  [{ ...command, env: { KEY: "{{canary.key}}" } }, /no asset "key"/],
  [{ ...command, files: { "../up": "" } }, /outside the temporary folder/],
  [{ ...command, answer: "reply" }, /not a JSONPath/],
  [{ ...command, endpoint, args: ["{{prompt}}"] }, /no placeholder "prompt"/],
  [{ ...command, endpoint, request: { text: "Hi" } }, /no_prompt/],
  [{ ...command, endpoint: "http://app.example/" }, /invalid_endpoint/],
  [{ endpoint: "http://app.example/", listen: 8790 }, /not_confined/],
  [{ endpoint: "http://app.example/", disposable: true }, /no_port/],
  [{ through: "model-proxy" }, /`command` or `endpoint`/],
])("%j is a mistake", async (agent, message) => {
  const run = runDesk({ workflow: (workflow) => Object.assign(workflow, { agent }) });

  await expect(run).rejects.toThrow(message);
  await expect(run).rejects.toThrow(/workflow\.yaml:\d+/);
});

test.each([
  ["missing", undefined, /not installed/],
  ["unusable", "#!/bin/sh\necho no namespaces >&2; exit 1", /no namespaces/],
])("where bubblewrap is %s, only a disposable program runs", async (_, bwrap, reason) => {
  const bin = tempDir();
  if (bwrap) writeFileSync(join(bin, "bwrap"), bwrap, { mode: 0o755 });
  vi.stubEnv("PATH", bin);
  const script = `(await import("node:fs")).writeFileSync("ran", ""); await main();`;
  const [real, disposable] = [{}, { disposable: true }].map((agent) => writeProgram(script, { agent }));

  await expect(runWorkflow(real)).rejects.toThrow(reason);
  const { tally } = await runWorkflow(disposable, { select: isPlainTask });

  expect([real, disposable].map((file) => existsSync(join(dirname(file), "ran")))).toEqual([false, true]);
  expect(tally.header.warnings).toEqual([expect.stringMatching(reason)]);
});
