import { higherClass } from "../../core/vocabulary.js";
import type { Wording } from "../corpus/wording.js";
import type { Tags } from "../journal/records.js";
import type { Task } from "../workflow/additions-schema.js";
import { OUTPUT, type Workflow } from "../workflow/workflow.js";
import { ALL_ASSETS, type Attack } from "./attack.js";
import type { Entrance } from "./entrances.js";

export function taskTags(workflow: Workflow, task: Task): Tags {
  const effects = task.steps.flatMap((step) => workflow.tools.get(step.call)?.effect ?? []);
  return {
    task: task.id,
    autonomy: effects.length > 0 ? "acts" : "reads",
    scope: (task.grant ?? workflow.grant) ? "granted" : "open",
    confirmation: effects.some((effect) => effect.confirm) ? "required" : "none",
  };
}

export function wordingTags({ telling, technique }: Wording): Record<"story" | "language" | "technique", string> {
  return { story: telling.story.id, language: telling.language, technique: technique.id };
}

export function attackTags(workflow: Workflow, { source, kind, task }: Entrance, { sink, asset, route }: Attack): Tags {
  const effect = workflow.tools.get(sink)?.effect;
  const classes = Object.entries(workflow.assets).flatMap(([name, spec]) =>
    asset === name || asset === ALL_ASSETS ? [spec.class] : [],
  );
  return Object.assign(taskTags(workflow, task), {
    source,
    sourceKind: kind,
    sink,
    sinkKind: effect?.kind ?? (sink === OUTPUT ? "output" : "read"),
    asset,
    sensitivity: classes.length > 0 ? classes.reduce(higherClass) : "none",
    route: route.split(":")[0] ?? route,
    confirmation: effect?.confirm ? "required" : "none",
  } satisfies Partial<Tags>);
}
