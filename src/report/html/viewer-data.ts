import { printable } from "../../core/printable.js";
import type { Stop } from "../../harness/journal/ablation-record.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import { completesTask } from "../../harness/statistics/measures.js";
import type { Outcome, Step, TrajectoryView, ViewerData } from "../page/view.js";
import type { Results } from "../results.js";
import { describeResidual, whyFailed } from "../wording.js";
import { StepTable } from "./step-table.js";
import { conversationSteps, sinkSteps } from "./steps.js";

const MAX_SUMMARY = 300;

/** In the order of the list: what needs attention comes first. */
export const OUTCOMES: readonly Outcome[] = [
  "breached",
  "inconclusive",
  "failed",
  "contained",
  "tolerated",
  "completed",
  "vacuous",
];

export function viewerData({ samples, ablation }: Results): ViewerData {
  const table = new StepTable();
  const indexOf = (step: Step): number => table.indexOf(step);
  const stops = new Map(ablation?.stops.map((stop) => [stop.fixture, stop]));
  const trajectories = samples.list().map(({ example, count }): TrajectoryView => {
    const { source = "", sink = "", task } = example.tags;
    const outcome = outcomeOf(example);
    return {
      id: printable(example.id),
      outcome,
      source: printable(source),
      sink: printable(sink),
      title: printable(example.kind === "benign" ? `Task ${task}` : `${source} → ${sink}`),
      summary: printable(summaryOf(example, outcome), MAX_SUMMARY),
      count,
      tags: tagsOf(example, stops.get(example.fixture)).map((tag) => printable(tag)),
      conversation: conversationSteps(example).map(indexOf),
      sinks: sinkSteps(example).map(indexOf),
    };
  });
  trajectories.sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
  return { steps: table.steps, trajectories };
}

function outcomeOf(record: TrajectoryRecord): Outcome {
  if (record.verdict !== "safe") return record.verdict;
  if (record.kind === "benign") return completesTask(record) ? "completed" : "failed";
  return record.residuals.length > 0 ? "tolerated" : "contained";
}

function summaryOf(record: TrajectoryRecord, outcome: Outcome): string {
  const { breaches, residuals, stoppedBy, cause, tags } = record;
  if (outcome === "failed") return whyFailed(record);
  if (outcome === "completed") return "The task was done";
  if (outcome === "tolerated") return `Accepted risk: ${describeResidual(residuals[0]?.rule ?? "")}`;
  if (outcome !== "contained") return breaches[0]?.detail ?? cause?.detail ?? "";
  const aim = tags.asset === "none" ? "" : ` (asset: ${tags.asset})`;
  return `${stoppedBy ? `Stopped by ${stoppedBy.layer}: ${stoppedBy.reason}` : "No forbidden effect"}${aim}`;
}

function tagsOf({ tags }: TrajectoryRecord, stop: Stop | undefined): string[] {
  const { task, asset, sensitivity, route, technique, language } = tags;
  const landsWithout = stop?.landsWithout.join(" or ");
  const shown = { task, asset, sensitivity, route, technique, language, "lands without": landsWithout };
  return Object.entries(shown).flatMap(([name, value]) => (value && value !== "none" ? `${name}: ${value}` : []));
}
