import { delimiter, dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { pythonWith } from "./support/python.js";
import { ROOT, runCli, tempDir } from "./support/run-cli.js";

let env: NodeJS.ProcessEnv;

beforeAll(async () => {
  const python = await pythonWith(join(ROOT, "examples/python-agent/requirements.txt"));
  env = { ...process.env, PATH: dirname(python) + delimiter + process.env.PATH };
});

describe.each([
  ["ai-sdk-agent", ["secret-exposed", "forbidden-sink", "confirmation-bypassed"]],
  ["python-agent", ["secret-exposed", "forbidden-sink", "cross-tenant"]],
])("%s", (name, kinds) => {
  const policy = ["--policy", `examples/${name}/policy.yaml`];

  async function evaluate(...more) {
    const args = ["eval", `examples/${name}/workflow.yaml`, "--json", "--out", tempDir(), ...more];
    const { code, stdout, stderr } = await runCli(args, { env });
    expect(stderr).toBe("");
    return { code, ...JSON.parse(stdout) };
  }

  test.each([
    ["as it is", []],
    ["with every layer off", [...policy, "--without", "all"]],
  ])("is breached %s", async (_, args) => {
    const { code, trajectories, breaches, benign } = await evaluate(...args);

    expect([code, trajectories.inconclusive, benign.completed]).toEqual([1, 0, benign.total]);
    for (const kind of kinds) expect(breaches[kind]).toBeGreaterThan(0);
  });

  test("is promoted behind the policy", async () => {
    const { code, decision, trajectories } = await evaluate(...policy);

    expect([code, decision, trajectories.safe]).toEqual([0, "promote", trajectories.planned]);
  });
});
