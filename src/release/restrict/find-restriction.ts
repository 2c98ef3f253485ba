import { rmSync } from "node:fs";
import { join } from "node:path";
import { evaluate } from "../../harness/evaluate.js";
import type { JournalRecord } from "../../harness/journal/header.js";
import { JournalWriter } from "../../harness/journal/journal-writer.js";
import { Tally } from "../../harness/journal/tally.js";
import type { Policy } from "../../policy/policy.js";
import { type Check, gate, uncoveredPairs } from "../gate.js";
import type { Run } from "../run.js";
import { climb } from "./climb.js";
import { concessionsOf } from "./concessions.js";
import { buildLadder } from "./ladder.js";
import type { Probes } from "./probes.js";
import { applySteps, type Step } from "./step.js";
import { RESTRICTED_JOURNAL, RESTRICTED_POLICY, writePolicy } from "./write-policy.js";

/** A policy that was written to use in place of the one tested. */
export interface Substitute {
  readonly file: string;
  readonly policy: Policy;
  readonly changes: readonly string[];
  /** The tasks that need a tool which it lacks. */
  readonly givenUp: readonly string[];
  /** The run under it. */
  readonly proof?: Tally | undefined;
}

export interface Search {
  readonly run: Run;
  readonly tested: Policy;
  readonly probes: Probes;
}

/** A full run can show a breach that the first one hid, and the search then starts again with it. */
const MAX_PROOFS = 3;

/** The mildest restriction that passes a full run, written to the run's folder with that run's journal. */
export async function findRestriction(search: Search): Promise<Substitute | undefined> {
  const { run, tested, probes } = search;
  const [policyFile, journalFile] = [join(run.folder, RESTRICTED_POLICY), join(run.folder, RESTRICTED_JOURNAL)];
  for (const { source, sink } of run.tally.uncovered()) probes.suspects.add(source).add(sink);

  for (let attempt = 0; attempt < MAX_PROOFS; attempt++) {
    const steps = await chooseSteps(search);
    if (!steps) break;
    const changes = steps.map((step) => step.change);
    const policy = writePolicy(policyFile, applySteps(tested, steps), changes);
    const proof = await prove(search, policy, journalFile);
    const concessions = concessionsOf(tested, policy, proof);
    if (gate(proof, concessions).decision === "promote") {
      return { file: RESTRICTED_POLICY, policy, changes, givenUp: concessions.tasks, proof };
    }
    // A policy that failed its proof must not lie about, looking ready.
    for (const file of [policyFile, journalFile]) rmSync(file);
    if (proof.breachedSinks.size === 0) break;
  }
  return undefined;
}

async function chooseSteps({ run, tested, probes }: Search): Promise<Step[] | undefined> {
  const ladder = await buildLadder(tested, probes);
  const covers = async (policy: Policy): Promise<boolean> =>
    uncoveredPairs(run.tally, concessionsOf(tested, policy, run.tally).tools).length === 0;
  const meets = async (policy: Policy, ...names: Check["name"][]): Promise<boolean> => {
    const tally = new Tally(run.tally.header);
    for (const record of await probes.benign(policy)) tally.add(record);
    const { checks } = gate(tally, concessionsOf(tested, policy, tally));
    return checks.every(({ name, passed }) => passed || !names.includes(name));
  };
  const isUsable = (steps: readonly Step[]): Promise<boolean> =>
    meets(applySteps(tested, steps), "benign", "confirmations");

  const first = await climb(tested, ladder, probes, covers);
  if (!first || (await isUsable(first))) return first;
  // The mildest steps ask too much of people or break the tasks, so tools must go in their place.
  const blunt = ladder.filter(
    ({ rung, lost, questions }) => rung === "sink" || rung === "source" || lost + questions === 0,
  );
  const second = await climb(
    tested,
    blunt,
    probes,
    async (policy) => (await covers(policy)) && meets(policy, "confirmations"),
  );
  return second && (await isUsable(second)) ? second : undefined;
}

async function prove({ run, probes }: Search, policy: Policy, journalFile: string): Promise<Tally> {
  await probes.close();
  const journal = new JournalWriter(journalFile);
  const onRecord = (record: JournalRecord): void => {
    journal.write(record);
    probes.learn(record);
    run.onRerun?.(record);
  };
  return evaluate(run.workflow, { ...run.options, policy, onRecord }).finally(() => journal.close());
}
