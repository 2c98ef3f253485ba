import type { Layer } from "../../core/vocabulary.js";
import { createCorpus } from "../../harness/corpus/corpus.js";
import type { HeaderRecord } from "../../harness/journal/header.js";
import type { ChosenModel } from "../../harness/models/choose-model.js";
import type { ModelSpec } from "../../harness/models/model-schema.js";
import { type Harness, type HarnessOptions, openHarness } from "../../harness/open-harness.js";
import { criticalSuite } from "../../release/critical-suite.js";
import { inputsOf } from "../../release/distribute/inputs.js";
import { type Candidate, openCandidate } from "../../release/run.js";
import type { CorpusFlags } from "../corpus-options.js";
import type { ModelFlags } from "../model-options.js";
import { modelSpecFor } from "../model-spec.js";

/** The options that say what to run, as against where to run it and where to keep the result. */
export interface PlanFlags extends ModelFlags, CorpusFlags {
  readonly policy?: string | undefined;
  readonly without?: Layer[];
  readonly critical?: boolean;
}

export interface PlannedRun {
  readonly flags: PlanFlags;
  readonly candidate: Candidate;
  readonly spec: ModelSpec;
  /** All but the model's. */
  readonly options: HarnessOptions;
}

export interface OpenRun extends PlannedRun {
  readonly harness: Harness;
  /** The harness's, with what another process needs to make the same plan and to know that it has. */
  readonly header: HeaderRecord & Required<Pick<HeaderRecord, "inputs" | "options">>;
}

export async function planRun(file: string, flags: PlanFlags): Promise<PlannedRun> {
  const candidate = await openCandidate(file, flags.policy);
  const options = {
    policy: candidate.policy,
    without: flags.without,
    select: flags.critical ? criticalSuite() : undefined,
    slice: flags.slice,
    renderer: flags.renderer,
    corpus: createCorpus({ wordings: flags.wordings }),
  };
  return { flags, candidate, spec: modelSpecFor(candidate.workflow, flags), options };
}

/** Opens the harness for `work`, and closes it afterwards. */
export async function withRun<Result>(
  planned: PlannedRun,
  model: ChosenModel,
  work: (run: OpenRun) => Promise<Result>,
): Promise<Result> {
  const options = { ...planned.options, ...model };
  const harness = await openHarness(planned.candidate.workflow, options);
  try {
    // Those left out change no verdict. The policy counts by its content, wherever it lies.
    const { concurrency: _concurrency, cache: _cache, keyEnv: _keyEnv, policy, ...deciding } = planned.flags;
    const inputs = inputsOf(planned.candidate, harness.header, deciding);
    const header = { ...harness.header, inputs, options: { ...deciding, policy } };
    return await work({ ...planned, options, harness, header });
  } finally {
    await harness.close();
  }
}
