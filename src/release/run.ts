import { validate } from "../core/validate.js";
import type { JournalRecord } from "../harness/journal/header.js";
import type { Tally } from "../harness/journal/tally.js";
import type { HarnessOptions } from "../harness/open-harness.js";
import { loadWorkflow, namedFile } from "../harness/workflow/load-workflow.js";
import type { WorkflowFile } from "../harness/workflow/workflow.js";
import { workflowSchema } from "../harness/workflow/workflow-schema.js";
import { loadPolicy } from "../policy/load-policy.js";
import type { Policy } from "../policy/policy.js";
import type { Pin } from "../policy/record/record-schema.js";
import { demandPinnedPaths } from "./pins/pinned-files.js";
import { takePins } from "./pins/take-pins.js";

/** What is up for release, as it stood before the run: an edit made during the run is then a change like any other. */
export interface Candidate {
  readonly workflow: WorkflowFile;
  readonly policy: Policy | undefined;
  readonly pins: readonly Pin[];
}

/** A candidate whose run has ended. */
export interface Run extends Candidate {
  /** It holds the run's journal. */
  readonly folder: string;
  readonly tally: Tally;
  /** The run's own. The search for a restriction runs with the same. */
  readonly options: HarnessOptions;
  /** Gets each record of a run that proves a restriction or a baseline. */
  readonly onRerun?: ((record: JournalRecord) => void) | undefined;
}

/** `policyFile` stands in for the policy that the workflow names. */
export async function openCandidate(file: string, policyFile?: string): Promise<Candidate> {
  const workflow = await loadWorkflow(file);
  demandPinnedPaths(workflow);
  const path = policyFile ?? (workflow.policy && namedFile(workflow, ["policy"], workflow.policy));
  const policy = path === undefined ? undefined : loadPolicy(path);
  return { workflow, policy, pins: await takePins(file, validate(workflow.source, workflowSchema)) };
}
