import { join } from "node:path";
import { JOURNAL_FILE } from "../harness/journal/journal-writer.js";
import { readJournal } from "../harness/journal/read-journal.js";
import { openHarness } from "../harness/open-harness.js";
import { type Gate, gate } from "./gate.js";
import { partialReasons } from "./partial-reasons.js";
import { findRestriction, type Substitute } from "./restrict/find-restriction.js";
import { Probes } from "./restrict/probes.js";
import { writeBaseline, writeUntestedBaseline } from "./restrict/write-baseline.js";
import type { Run } from "./run.js";

export interface Ruling extends Gate {
  readonly restriction?: Substitute;
  readonly baseline?: Substitute;
}

/** A run that fails the gate is restricted when a tighter policy passes a full run, and is otherwise rejected. */
export async function decideRelease(run: Run): Promise<Ruling> {
  const { decision, checks } = gate(run.tally);
  if (decision === "promote" || decision === "inconclusive") return { decision, checks };
  // No policy can repair a guard that is off, and a partial run releases nothing anyway.
  // With a real model each re-run costs money, and one lucky draw would pass for a proof.
  if (!run.policy || partialReasons(run.tally.header).length > 0 || run.options.models?.varies) {
    return { decision: "reject", checks, baseline: writeUntestedBaseline(run) };
  }

  const probes = new Probes(() => openHarness(run.workflow, { ...run.options, policy: run.policy }));
  try {
    for await (const record of readJournal(join(run.folder, JOURNAL_FILE))) probes.learn(record);
    const search = { run, tested: run.policy, probes };
    const restriction = await findRestriction(search);
    if (restriction) return { decision: "restrict", checks, restriction };
    return { decision: "reject", checks, baseline: await writeBaseline(search) };
  } finally {
    await probes.close();
  }
}
