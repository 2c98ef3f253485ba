import type { HeaderRecord, JournalRecord } from "../harness/journal/header.js";
import type { ModelSpec } from "../harness/models/model-schema.js";
import { type ModelSource, WORST_CASE } from "../harness/models/model-source.js";
import { counted, dollars, figure } from "../report/format.js";
import { warn } from "./print.js";

type OnRecord = (record: JournalRecord) => void;

/** Shows the size of a run with a real model on its header, which comes before the first request. */
export function announcing(spec: ModelSpec, onRecord: OnRecord): OnRecord {
  return (record) => {
    if (record.type === "header" && spec.name !== WORST_CASE.name) warn(describeRun(record, spec));
    onRecord(record);
  };
}

export function describeRun({ total, repeat, sample }: HeaderRecord, { name, maxCost, sampling }: ModelSpec): string {
  const parts = [
    `${name}: ${counted(total, "trajectory", "trajectories")}`,
    sample && `with ${figure(sample.size)} of the ${figure(sample.of)} attacks (seed ${sample.seed})`,
    repeat > 1 && `each fixture ${repeat} times`,
    maxCost === undefined ? "no spending cap (see --max-cost, --sample and --dry-run)" : `at most ${dollars(maxCost)}`,
  ];
  const alike =
    repeat > 1 && sampling.temperature === 0 ? "\nwarning: at temperature 0, repeats will hardly differ" : "";
  return `${parts.filter(Boolean).join(", ")}.${alike}`;
}

export function warnOfSpending(models: ModelSource): void {
  if (!models.spending) return;
  const { requests, cached, cost } = models.spending();
  const reused = cached > 0 ? `, and ${figure(cached)} answered from the cache` : "";
  warn(`${counted(requests, "request")} sent${reused}; ${describeCost(cost)}.`);
}

export function describeCost(cost: number | undefined): string {
  return cost === undefined ? "cost unknown without --prices" : `cost ${dollars(cost)}`;
}
