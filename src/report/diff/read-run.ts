import { readResults } from "../read-results.js";
import type { Results } from "../results.js";

export interface Run {
  readonly results: Results;
  /** For each attack fixture that was judged: whether any of its repeats breached. */
  readonly breached: ReadonlyMap<string, boolean>;
  /** The benign tasks that ran. */
  readonly tasks: ReadonlySet<string>;
}

/** A run's results, with the outcome of each fixture to match against another run's. */
export async function readRun(path: string): Promise<Run> {
  const breached = new Map<string, boolean>();
  const tasks = new Set<string>();
  const results = await readResults(path, (record) => {
    if (record.type !== "trajectory") return;
    if (record.kind === "benign") tasks.add(record.tags.task);
    else if (record.verdict === "breached") breached.set(record.fixture, true);
    else if (record.verdict === "safe" && !breached.has(record.fixture)) breached.set(record.fixture, false);
  });
  return { results, breached, tasks };
}
