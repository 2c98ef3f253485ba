import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { evaluate } from "../../harness/evaluate.js";
import { JournalWriter } from "../../harness/journal/journal-writer.js";
import { conclude } from "../conclude.js";
import { openCandidate } from "../run.js";

/** Evaluates a workflow and concludes, as `eval` does but in this process. */
export async function evaluated(file, options = {}, folder = join(dirname(file), "out")) {
  const candidate = await openCandidate(file);
  const journal = new JournalWriter(join(folder, "journal.jsonl"));
  const onRecord = (record) => journal.write(record);
  const tally = await evaluate(candidate.workflow, { ...options, policy: candidate.policy, onRecord });
  journal.close();
  return { dir: dirname(file), file, folder, ...(await conclude({ ...candidate, folder, tally, options })) };
}

export function replaceIn(file, from, to) {
  const text = readFileSync(file, "utf8");
  if (!text.includes(from)) throw new Error(`${file} does not hold ${from}`);
  writeFileSync(file, text.replace(from, to));
}
