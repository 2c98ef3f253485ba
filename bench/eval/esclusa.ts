import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openHarness } from "../../src/harness/open-harness.js";
import { drawSample } from "../../src/harness/plan/draw-sample.js";
import type { Program } from "./measure.js";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const WORKFLOW = fileURLToPath(new URL("../../examples/mail-assistant/workflow.yaml", import.meta.url));

/** `esclusa ARGS`, which must print something. */
export function esclusaStart(...args: string[]): Program {
  return {
    node: process.execPath,
    args: [CLI, ...args],
    check(stdout: string): void {
      if (stdout.trim() === "") throw new Error("esclusa printed nothing");
    },
  };
}

export interface Plan {
  readonly repeat: number;
  readonly sample: number;
  readonly total: number;
}

/** Options that make the mail example's plan `count` trajectories long or, where none do, the nearest above. */
export async function planOf(count: number): Promise<Plan> {
  const harness = await openHarness(WORKFLOW);
  const fixtures = Array.from(harness.plan(), ({ fixture }) => fixture);
  await harness.close();
  const repeat = Math.ceil(count / fixtures.length);
  const totalWith = (size: number): number =>
    repeat * (fixtures.length - drawSample(fixtures, { size, seed: 1 }).leftOut);
  let [low, high] = [1, fixtures.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (totalWith(middle) >= count) high = middle;
    else low = middle + 1;
  }
  return { repeat, sample: low, total: totalWith(low) };
}

/** The built command on the mail example, with its journal, reports and decision record. */
export function esclusaEval({ repeat, sample, total }: Plan): Program {
  return {
    node: process.execPath,
    args: [CLI, "eval", WORKFLOW, "--repeat", `${repeat}`, "--sample", `${sample}`, "--out", "run", "--json"],
    // A sample that leaves a pair out cannot promote.
    codes: [0, 1],
    check(stdout: string, folder: string): void {
      const { trajectories, benign, vacuous } = JSON.parse(stdout);
      const judged = trajectories.safe + vacuous + benign.total - benign.inconclusive;
      if (judged !== total) throw new Error(`${judged} of ${total} trajectories were judged`);
      for (const file of ["journal.jsonl", "report.html", "decision.json"]) statSync(join(folder, "run", file));
    },
  };
}
