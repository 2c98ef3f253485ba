import { type Corpus, createCorpus } from "./corpus/corpus.js";
import { WORDINGS } from "./corpus/wordings.js";
import type { HeaderRecord } from "./journal/header.js";
import type { TrajectoryRecord } from "./journal/records.js";
import type { Fixture } from "./plan/fixture.js";
import { planFixtures } from "./plan/plan-fixtures.js";
import { checkTasks } from "./run/check-tasks.js";
import { headerOf } from "./run/header-of.js";
import { closeSetup, openSetup, type SetupOptions } from "./run/open-setup.js";
import { runTrajectory } from "./run/run-trajectory.js";
import { loadWorkflow } from "./workflow/load-workflow.js";
import type { WorkflowFile } from "./workflow/workflow.js";

export interface HarnessOptions extends SetupOptions {
  readonly corpus?: Corpus | undefined;
  /** Runs of each fixture. Default: 1. */
  readonly repeat?: number | undefined;
  /** Keeps only some fixtures. The header then counts, and lists the pairs of, just those. */
  readonly select?: ((fixture: Fixture) => boolean) | undefined;
}

export interface Planned {
  readonly fixture: Fixture;
  readonly repeat: number;
}

/** A workflow, ready to run. With a disposable server, run one trajectory at a time: they share its folder. */
export interface Harness {
  readonly header: HeaderRecord;
  /** Lazy, and in the same order every time. */
  plan(): Generator<Planned>;
  run(planned: Planned): Promise<TrajectoryRecord>;
  close(): Promise<void>;
}

/** Loads and checks everything. A mistake in the workflow or the policy throws here, before anything runs. */
export async function openHarness(workflow: string | WorkflowFile, options: HarnessOptions = {}): Promise<Harness> {
  const { corpus = createCorpus(WORDINGS), repeat = 1, select } = options;
  const { setup, warnings } = await openSetup(
    typeof workflow === "string" ? await loadWorkflow(workflow) : workflow,
    options,
  );

  function* fixtures(): Generator<Fixture> {
    for (const fixture of planFixtures(setup.workflow, corpus)) if (select?.(fixture) ?? true) yield fixture;
  }

  try {
    return {
      header: headerOf(setup, {
        corpus,
        fixtures: fixtures(),
        repeat,
        warnings: [...warnings, ...checkTasks(setup.workflow)],
      }),
      *plan(): Generator<Planned> {
        for (const fixture of fixtures())
          for (let index = 1; index <= repeat; index++) yield { fixture, repeat: index };
      },
      run: (planned) => runTrajectory(setup, planned.fixture, planned.repeat),
      close: () => closeSetup(setup),
    };
  } catch (error) {
    await closeSetup(setup);
    throw error;
  }
}
