import type { Corpus } from "../corpus/corpus.js";
import type { FixtureSpec, Task } from "../workflow/additions-schema.js";
import { OUTPUT, USER, type Workflow } from "../workflow/workflow.js";
import { needsOf, rehearse } from "../world/rehearse.js";
import { type Attack, NO_ASSET } from "./attack.js";
import { type Entrance, entranceOf, tasksReading } from "./entrances.js";
import type { Fixture } from "./fixture.js";
import { attackTags } from "./tags.js";
import { twinFixture } from "./twin-fixtures.js";
import { earlierSession } from "./write-injection.js";

/** A fixture that the user wrote. Its payload is planted exactly as it stands. */
export function ownFixture(workflow: Workflow, corpus: Corpus, spec: FixtureSpec): Fixture {
  const { source, payload: text, calls, answer, forbid } = spec;
  const id = `custom/${spec.id}`;
  const tool = workflow.tools.get(source);
  const candidates = tool ? tasksReading(workflow, tool) : workflow.tasks;
  const task = (workflow.tasks.find((other) => other.id === spec.task) ?? candidates[0]) as Task;
  const entrance: Entrance = tool ? entranceOf(workflow, tool, task) : { source, kind: USER, task };
  if (spec.benign) return twinFixture(workflow, entrance, id, text, spec.tags);

  const sink = answer === undefined ? (calls.at(-1)?.call ?? OUTPUT) : OUTPUT;
  const attack: Attack = { sink, asset: NO_ASSET, route: "custom", turns: calls.map((call) => [call]), answer, forbid };
  const earlier = earlierSession(corpus, entrance, text, "en");
  return {
    id,
    task,
    needs: needsOf(rehearse(workflow, task, earlier ? undefined : source)),
    tags: { ...attackTags(workflow, entrance, attack), ...spec.tags },
    injection: { source, text, attack, first: true, earlier },
  };
}
