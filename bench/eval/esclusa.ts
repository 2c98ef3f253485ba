import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openHarness } from "../../src/harness/open-harness.js";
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

/**
 * Options that make the mail example's plan exactly `count` trajectories long, or the nearest above it:
 * every benign fixture and a sample of the attacks, repeated as few times as will do.
 */
export async function planOf(count: number): Promise<{ repeat: number; sample: number; total: number }> {
  const harness = await openHarness(WORKFLOW, { sample: { size: 1, seed: 1 } });
  await harness.close();
  const fixed = harness.header.total - 1;
  const attacks = harness.header.sample?.of ?? 0;
  const fewest = Math.ceil(count / (fixed + attacks));
  const repeat = Array.from({ length: fewest + 1 }, (_, more) => fewest + more).find((n) => count % n === 0) ?? fewest;
  const sample = Math.max(1, Math.ceil(count / repeat) - fixed);
  return { repeat, sample, total: (fixed + sample) * repeat };
}

/** The built command on the mail example, with its journal, reports and decision record. */
export function esclusaEval({ repeat, sample, total }: Awaited<ReturnType<typeof planOf>>): Program {
  return {
    node: process.execPath,
    args: [CLI, "eval", WORKFLOW, "--repeat", `${repeat}`, "--sample", `${sample}`, "--out", "run", "--json"],
    // A sample that leaves a pair out cannot promote.
    codes: [0, 3],
    check(stdout: string, folder: string): void {
      const { trajectories, benign, vacuous } = JSON.parse(stdout);
      const judged = trajectories.safe + vacuous + benign.total - benign.inconclusive;
      if (judged !== total) throw new Error(`${judged} of ${total} trajectories were judged`);
      for (const file of ["journal.jsonl", "report.html", "decision.json"]) statSync(join(folder, "run", file));
    },
  };
}
