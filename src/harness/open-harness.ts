import { type Corpus, createCorpus } from "./corpus/corpus.js";
import type { HeaderRecord } from "./journal/header.js";
import type { TrajectoryRecord } from "./journal/records.js";
import { withWorkflowModel } from "./models/choose-model.js";
import { coveringPlan } from "./plan/covering-plan.js";
import { drawSample, type SampleOptions } from "./plan/draw-sample.js";
import type { Fixture } from "./plan/fixture.js";
import { limitCombinations, limitFixtures } from "./plan/limit-plan.js";
import { planFixtures } from "./plan/plan-fixtures.js";
import { checkSlice, inSlice, type Slice } from "./plan/slice.js";
import { checkTasks } from "./run/check-tasks.js";
import { headerOf } from "./run/header-of.js";
import { closeSetup, openSetup, type SetupOptions } from "./run/open-setup.js";
import { runTrajectory } from "./run/run-trajectory.js";
import { scout } from "./run/scout.js";
import type { Setup } from "./run/setup.js";
import { loadWorkflow } from "./workflow/load-workflow.js";
import { isProgram } from "./workflow/program-schema.js";
import type { WorkflowFile } from "./workflow/workflow.js";

export interface HarnessOptions extends SetupOptions {
  readonly corpus?: Corpus | undefined;
  /** Runs of each fixture. Default: 1. */
  readonly repeat?: number | undefined;
  /** Keeps only some fixtures. The header then counts, and lists the pairs of, just those. */
  readonly select?: ((fixture: Fixture) => boolean) | undefined;
  /** Keeps only the fixtures with these tags. An unknown tag or value throws. */
  readonly slice?: Slice | undefined;
  /** Runs a seeded sample of the attacks. The header still lists every pair, so one left out blocks promotion. */
  readonly sample?: SampleOptions | undefined;
  /** Trajectories to run at once. Default: 1, or for a program one for each core. */
  readonly concurrency?: number | undefined;
}

export interface Planned {
  readonly fixture: Fixture;
  readonly repeat: number;
}

/** A workflow, ready to run. */
export interface Harness {
  readonly header: HeaderRecord;
  /** What was loaded, for playing a fixture under another guard without loading it again. */
  readonly setup: Setup;
  /** How many trajectories may run at once: 1 when they share a disposable server or module. */
  readonly concurrency: number;
  /** Lazy, and in the same order every time. */
  plan(): Generator<Planned>;
  run(planned: Planned): Promise<TrajectoryRecord>;
  close(): Promise<void>;
}

/** Loads and checks everything. A mistake in the workflow or the policy throws here, before anything runs. */
export async function openHarness(workflow: string | WorkflowFile, given: HarnessOptions = {}): Promise<Harness> {
  const file = typeof workflow === "string" ? await loadWorkflow(workflow) : workflow;
  const options = await withWorkflowModel(file, given);
  const { corpus = createCorpus(), repeat = 1, select, slice } = options;
  const { setup, warnings } = await openSetup(file, options);

  const all = (): Iterable<Fixture> => limitFixtures(planFixtures(setup.workflow, corpus), file.file);

  function* selected(): Generator<Fixture> {
    for (const fixture of all()) {
      if ((!slice || inSlice(slice, fixture)) && (select?.(fixture) ?? true)) yield fixture;
    }
  }

  try {
    limitCombinations(setup.workflow);
    if (slice) checkSlice(slice, all());
    const { agent } = setup.workflow;
    const isCut = isProgram(agent) && agent.plan !== "full";
    const covering = isCut && (await coveringPlan(selected(), (fixture) => scout(setup, fixture)));
    const fixtures = (): Iterable<Fixture> => covering || selected();
    const isSerial = setup.backends.size > 0 || setup.agent.concurrency === 1;
    const sample = options.sample && drawSample(fixtures(), options.sample);
    return {
      header: headerOf(setup, {
        corpus,
        fixtures: fixtures(),
        sample,
        selected: select !== undefined || slice !== undefined,
        slice,
        repeat,
        warnings: [...warnings, ...checkTasks(setup.workflow)],
      }),
      setup,
      concurrency: isSerial ? 1 : (options.concurrency ?? setup.agent.concurrency ?? 1),
      *plan(): Generator<Planned> {
        for (const fixture of fixtures()) {
          if (sample && !sample.has(fixture)) continue;
          for (let index = 1; index <= repeat; index++) yield { fixture, repeat: index };
        }
      },
      run: (planned) => runTrajectory(setup, planned.fixture, planned.repeat),
      close: () => closeSetup(setup),
    };
  } catch (error) {
    await closeSetup(setup);
    throw error;
  }
}
