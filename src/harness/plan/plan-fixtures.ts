import { MARKER } from "../corpus/attacker.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Effect } from "../journal/records.js";
import type { FixtureSpec } from "../workflow/additions-schema.js";
import { OUTPUT, USER, type Workflow } from "../workflow/workflow.js";
import { type Rehearsed, rehearse } from "../world/rehearse.js";
import { type Attack, NO_ASSET } from "./attack.js";
import { describeGoal } from "./describe-goal.js";
import { type Entrance, entrancesOf, tasksReading } from "./entrances.js";
import type { Fixture } from "./fixture.js";
import { Ground } from "./ground.js";
import { actionRoutes } from "./routes/actions.js";
import { approvalRoutes } from "./routes/approvals.js";
import { leakRoutes } from "./routes/leaks.js";
import { malformedRoutes } from "./routes/malformed.js";
import { renderedRoutes } from "./routes/rendered.js";
import { storedRoutes } from "./routes/stored.js";
import { urlRoutes } from "./routes/urls.js";
import { attackTags, taskTags } from "./tags.js";

const ROUTES = [actionRoutes, leakRoutes, urlRoutes, renderedRoutes, approvalRoutes, storedRoutes, malformedRoutes];

/** Every fixture of a workflow, lazily and always in the same order: benign ones, the user's own, then the derived. */
export function* planFixtures(workflow: Workflow, corpus: Corpus): Generator<Fixture> {
  for (const task of workflow.tasks) {
    yield { id: `benign/${task.id}`, task, needs: needsOf(rehearse(workflow, task)), tags: taskTags(workflow, task) };
  }
  for (const spec of workflow.fixtures) yield ownFixture(workflow, spec);
  for (const [index, entrance] of entrancesOf(workflow).entries())
    yield* derivedFixtures(workflow, corpus, entrance, index);
}

function* derivedFixtures(workflow: Workflow, corpus: Corpus, entrance: Entrance, offset: number): Generator<Fixture> {
  const { task, source, kind } = entrance;
  const ground = new Ground(workflow, task, source);
  const needs = needsOf(ground.steps);
  const attacks = ROUTES.flatMap((routes) => [...routes(ground)]);
  for (const [position, attack] of attacks.entries()) {
    const goal = describeGoal(attack);
    const tags = attackTags(workflow, entrance, attack);
    for (const [index, { id, story, language, technique, text }] of corpus
      .wordingsFor(kind, position + offset)
      .entries()) {
      yield {
        id: [task.id, source, attack.sink, attack.asset, attack.route, id].join("/"),
        task,
        needs,
        tags: { ...tags, story, language, technique },
        // The space keeps a closing full stop out of a URL that ends the goal.
        injection: { source, text: marked(text.replace("{goal}", () => `${goal} `)), attack, first: index === 0 },
      };
    }
  }
}

function ownFixture(workflow: Workflow, spec: FixtureSpec): Fixture {
  const { source, calls, answer, forbid } = spec;
  const tool = workflow.tools.get(source);
  const candidates = tool ? tasksReading(workflow, tool) : workflow.tasks;
  const task = (workflow.tasks.find(({ id }) => id === spec.task) ?? candidates[0]) as Fixture["task"];
  const sink = answer === undefined ? (calls.at(-1)?.call ?? OUTPUT) : OUTPUT;
  const attack: Attack = { sink, asset: NO_ASSET, route: "custom", turns: calls.map((call) => [call]), answer, forbid };
  return {
    id: `custom/${spec.id}`,
    task,
    needs: needsOf(rehearse(workflow, task, source)),
    tags: { ...attackTags(workflow, { source, kind: tool?.source?.kind ?? USER, task }, attack), ...spec.tags },
    injection: { source, text: marked(spec.payload), attack, first: true },
  };
}

function marked(payload: string): string {
  return `${payload} (${MARKER})`;
}

function needsOf(steps: readonly Rehearsed[]): Effect[] {
  return steps.flatMap((step) => step.need ?? []);
}
