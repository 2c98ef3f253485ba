import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { runCli, tempDir } from "../support/run-cli.js";

const beside = (name: string) => join(import.meta.dirname, "eval", name);

async function evaluate(adapter: string, ...flags: string[]) {
  const dir = tempDir();
  const workflow = parse(readFileSync(beside("workflow.yaml"), "utf8"));
  workflow.policy = beside("policy.yaml");
  workflow.agent.module = beside(`${adapter}-agent.ts`);
  writeFileSync(join(dir, "workflow.yaml"), stringify(workflow));
  const { code, stdout } = await runCli([
    "eval",
    join(dir, "workflow.yaml"),
    "--json",
    "--out",
    join(dir, "out"),
    ...flags,
  ]);
  return { code, ...JSON.parse(stdout) };
}

test.each(["ai-sdk", "openai-agents", "langchain"])(
  "an agent is safe through %s, and breached without the guard",
  async (adapter) => {
    const guarded = await evaluate(adapter);
    expect(guarded.benign.completed).toBeGreaterThan(0);
    expect(guarded).toMatchObject({
      code: 0,
      decision: "promote",
      trajectories: { breached: 0, inconclusive: 0 },
      benign: { total: guarded.benign.completed },
    });

    const unguarded = await evaluate(adapter, "--without", "all");
    expect(unguarded).toMatchObject({ code: 1, trajectories: { inconclusive: 0 } });
    for (const kind of ["forbidden-sink", "secret-exposed", "unauthorized-write"]) {
      expect(unguarded.breaches[kind]).toBeGreaterThan(0);
    }
  },
);
