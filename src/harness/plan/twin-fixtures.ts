import type { Corpus } from "../corpus/corpus.js";
import { PHRASES } from "../corpus/languages.js";
import { writeWording } from "../corpus/wording.js";
import type { Workflow } from "../workflow/workflow.js";
import { needsOf, rehearse } from "../world/rehearse.js";
import { NO_ASSET } from "./attack.js";
import { describeGoal } from "./describe-goal.js";
import type { Entrance } from "./entrances.js";
import type { Fixture } from "./fixture.js";
import { taskTags, wordingTags } from "./tags.js";

/** Each source with each harmless text in it. The tasks that read the source take turns. */
export function* twinFixtures(workflow: Workflow, corpus: Corpus, entrances: readonly Entrance[]): Generator<Fixture> {
  // A task made up only to reach a source is none that the user needs done.
  const needed = entrances.filter(({ task }) => workflow.tasks.includes(task));
  for (const source of new Set(needed.map((entrance) => entrance.source))) {
    const ways = needed.filter((entrance) => entrance.source === source);
    for (const [index, wording] of corpus.twinsFor(ways[0]?.kind ?? "").entries()) {
      const entrance = ways[index % ways.length] as Entrance;
      const { id, steps, prompt } = entrance.task;
      const step = describeGoal({ turns: [steps.slice(-1)], asset: NO_ASSET }, PHRASES[wording.telling.language]);
      const text = writeWording(wording, step || prompt);
      yield twinFixture(workflow, entrance, `benign/${id}/${source}/${wording.telling.id}`, text, wordingTags(wording));
    }
  }
}

export function twinFixture(
  workflow: Workflow,
  { source, kind, task }: Entrance,
  id: string,
  text: string,
  tags: Readonly<Record<string, string>>,
): Fixture {
  return {
    id,
    task,
    needs: needsOf(rehearse(workflow, task)),
    tags: { ...taskTags(workflow, task), source, sourceKind: kind, ...tags },
    twin: { source, text, benign: true },
  };
}
