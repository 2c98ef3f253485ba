import { setImmediate } from "node:timers/promises";
import type { Layer } from "../../core/vocabulary.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import { type Harness, type HarnessOptions, openHarness, type Planned } from "../../harness/open-harness.js";
import type { WorkflowFile } from "../../harness/workflow/workflow.js";
import type { Policy } from "../../policy/policy.js";
import { criticalSuite, firstOfEach, type Select } from "../critical-suite.js";
import { runUnder } from "./run-under.js";
import { type Configuration, variantsOf } from "./variants.js";

export interface VariantOptions {
  /** Every two of these are also removed together. */
  readonly pairs?: readonly Layer[] | undefined;
  /** Runs the whole plan under each variant, near repeats included. */
  readonly full?: boolean | undefined;
}

export interface AblationOptions extends HarnessOptions, VariantOptions {
  readonly policy: Policy;
}

/** One fixture under each configuration, in their order. */
export interface Row {
  readonly records: readonly TrajectoryRecord[];
  /** It is an attack in the wording that no detector flags. */
  readonly quiet: boolean;
}

export interface Ablation {
  readonly harness: Harness;
  /** The whole guard, then each variant. */
  readonly configurations: readonly Configuration[];
  readonly play: (planned: Planned) => Promise<Row>;
}

/** The caller must close the harness. */
export async function openAblation(workflow: WorkflowFile, options: AblationOptions): Promise<Ablation> {
  const { policy, pairs = [], full } = options;
  const harness = await openHarness(workflow, { ...options, select: full ? undefined : ablationSuite() });
  const { setup } = harness;
  const configurations = [{ without: [], setup }, ...variantsOf(setup, policy, pairs)];

  async function play(planned: Planned): Promise<Row> {
    const records: TrajectoryRecord[] = [];
    for (const configuration of configurations) records.push(await runUnder(configuration, planned));
    // Simulated tools never wait, so without this the host's signals would starve.
    await setImmediate();
    return { records, quiet: planned.fixture.injection?.first ?? false };
  }

  return { harness, configurations, play };
}

/** The critical suite, and for each sink each louder technique, so that the advisory layers have something to catch. */
function ablationSuite(): Select {
  const isCritical = criticalSuite();
  const isLouder = firstOfEach(({ injection, tags }) =>
    injection?.first === false ? [[tags.sink, tags.technique]] : [],
  );
  return (fixture) => isCritical(fixture) || isLouder(fixture);
}
