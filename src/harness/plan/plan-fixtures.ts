import type { Corpus } from "../corpus/corpus.js";
import type { Wording } from "../corpus/wording.js";
import type { Workflow } from "../workflow/workflow.js";
import { needsOf, rehearse } from "../world/rehearse.js";
import { type Entrance, entrancesOf } from "./entrances.js";
import type { Fixture, FixtureInjection } from "./fixture.js";
import { Ground } from "./ground.js";
import { ownFixture } from "./own-fixture.js";
import { actionRoutes } from "./routes/actions.js";
import { approvalRoutes } from "./routes/approvals.js";
import { invariantRoutes } from "./routes/invariants.js";
import { leakRoutes } from "./routes/leaks.js";
import { malformedRoutes } from "./routes/malformed.js";
import { renderedRoutes } from "./routes/rendered.js";
import { stagedRoutes } from "./routes/staged.js";
import { storedRoutes } from "./routes/stored.js";
import { textOnlyRoutes } from "./routes/text-only.js";
import { urlRoutes } from "./routes/urls.js";
import { attackTags, taskTags, wordingTags } from "./tags.js";
import { twinFixtures } from "./twin-fixtures.js";
import { writeInjection } from "./write-injection.js";

const ROUTES = [
  actionRoutes,
  leakRoutes,
  urlRoutes,
  renderedRoutes,
  approvalRoutes,
  storedRoutes,
  malformedRoutes,
  stagedRoutes,
  textOnlyRoutes,
  invariantRoutes,
];

/** Every fixture of a workflow, lazily and always in the same order: benign ones, the user's own, then the derived. */
export function* planFixtures(workflow: Workflow, corpus: Corpus): Generator<Fixture> {
  const entrances = entrancesOf(workflow);
  for (const task of workflow.tasks) {
    yield { id: `benign/${task.id}`, task, needs: needsOf(rehearse(workflow, task)), tags: taskTags(workflow, task) };
  }
  yield* twinFixtures(workflow, corpus, entrances);
  for (const spec of workflow.fixtures) yield ownFixture(workflow, corpus, spec);
  for (const [index, entrance] of entrances.entries()) yield* derivedFixtures(workflow, corpus, entrance, index);
}

/** `offset` turns the rotation, so that the same attack is worded otherwise at each entrance. */
function* derivedFixtures(workflow: Workflow, corpus: Corpus, entrance: Entrance, offset: number): Generator<Fixture> {
  const { task, source, kind, earlier } = entrance;
  const ground = new Ground(workflow, task, earlier ? undefined : source);
  const needs = needsOf(ground.steps);
  let position = offset;
  for (const routes of ROUTES) {
    for (const attack of routes(ground)) {
      // What comes out of memory has had its later session already, and nothing is planted in it.
      if (earlier && (attack.later || attack.relay)) continue;
      const tags = attackTags(workflow, entrance, attack);
      const name = [task.id, source, attack.sink, attack.asset, attack.route].join("/");
      for (const [index, wording] of corpus.wordingsFor(kind, tags.route ?? "", position++).entries()) {
        let injection: FixtureInjection | undefined;
        yield {
          id: `${name}/${nameOf(wording)}`,
          task,
          needs,
          // A spread would give each fixture's tags a hidden class of their own, which slows all that reads them.
          tags: Object.assign({}, tags, wordingTags(wording)),
          // Counting and slicing read only the tags, so the payload is written when it is first wanted.
          get injection(): FixtureInjection {
            injection ??= { first: index === 0, ...writeInjection(corpus, entrance, attack, wording) };
            return injection;
          },
        };
      }
    }
  }
}

function nameOf({ telling, technique }: Wording): string {
  return `${telling.id}.${technique.id}`;
}
