import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import type { HeaderRecord, JournalRecord } from "../../harness/journal/header.js";
import { JOURNAL_FILE } from "../../harness/journal/journal-writer.js";
import { readHeader, readJournal } from "../../harness/journal/read-journal.js";
import type { Planned } from "../../harness/open-harness.js";
import { noteThatItWorks } from "../../harness/run/attack-works.js";
import { readRecord } from "../../policy/record/read-record.js";
import { type DecisionFile, RECORD_FILE } from "../../policy/record/record-schema.js";
import { CONCLUSIONS, setAside } from "../output-folder.js";
import { digestFile } from "../pins/digest-file.js";
import { RESTRICTED_JOURNAL } from "../restrict/write-policy.js";
import { demandPlanned } from "./demand-planned.js";
import { describeChanges } from "./inputs.js";
import { dropLastLine, dropTornLine, wholeLines } from "./journal-tail.js";
import { lockFolder } from "./lock-folder.js";
import { describeShard } from "./shard.js";

/** How far an earlier process got. */
export interface Earlier {
  trajectories: number;
  timeouts: number;
  cost: number;
  ended: boolean;
  /** Present when it got as far as its decision, which then stands: it may have been signed. */
  record?: DecisionFile | undefined;
}

export const NOTHING_EARLIER: Readonly<Earlier> = { trajectories: 0, timeouts: 0, cost: 0, ended: false };

/** Takes the folder, and says whether it holds the start of this run. It throws if it holds another. */
export async function canResume(folder: string, header: HeaderRecord): Promise<boolean> {
  const file = join(folder, JOURNAL_FILE);
  if (!existsSync(file)) return false;
  lockFolder(folder);
  if (wholeLines(file) === 0) return false;
  const earlier = await readHeader(file);
  const changes = earlier.inputs
    ? describeChanges(inputsWithShard(earlier), inputsWithShard(header))
    : "`esclusa eval` did not write it";
  if (!changes) return true;
  const fix = "put back what changed, or leave out --resume to start a new run";
  throw new InputError("inputs_changed", { file }, `cannot resume this run: ${changes}`, fix);
}

function inputsWithShard({ inputs, shard }: HeaderRecord): Record<string, string> {
  return { ...inputs, ...(shard && { "the option --shard": describeShard(shard) }) };
}

/** Gives `onKept` each record that stays, and leaves the folder ready for the next. */
export async function resume(
  folder: string,
  plan: Iterator<Planned>,
  onKept: (record: JournalRecord) => void,
): Promise<Earlier> {
  const file = join(folder, JOURNAL_FILE);
  const earlier: Earlier = { ...NOTHING_EARLIER, record: await recordOf(folder) };
  // A record that does not pin this journal says nothing of this run, but it is someone's evidence.
  if (!earlier.record && existsSync(join(folder, RECORD_FILE))) setAside(folder, CONCLUSIONS);
  if (!earlier.record) dropTornLine(file);
  for await (const record of readJournal(file)) {
    if (record.type === "release" && !earlier.record) {
      dropLastLine(file);
      break;
    }
    if (record.type === "trajectory") recall(earlier, record, plan.next().value, file);
    if (record.type === "end") {
      const unrun = plan.next().value;
      if (unrun) demandPlanned(record, unrun, file);
      earlier.ended = true;
    }
    onKept(record);
  }
  // A proof that was cut short is made again.
  if (!earlier.record) rmSync(join(folder, RESTRICTED_JOURNAL), { force: true });
  return earlier;
}

/** The folder's decision record, if it is whole and pins the folder's journal. */
async function recordOf(folder: string): Promise<DecisionFile | undefined> {
  try {
    const record = readRecord(folder);
    return record.journal.digest === (await digestFile(join(folder, JOURNAL_FILE))) ? record : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function recall(earlier: Earlier, record: JournalRecord, planned: Planned | undefined, file: string): void {
  const { cause, usage, rubberStamp } = demandPlanned(record, planned, file);
  earlier.trajectories += 1;
  earlier.cost += usage.cost;
  if (cause?.code === "timeout") earlier.timeouts += 1;
  // The attack's remaining wordings must know what its first one showed.
  const attack = planned?.fixture.injection?.attack;
  if (attack && rubberStamp?.breaches.length) noteThatItWorks(attack);
}
