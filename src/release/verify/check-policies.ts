import { existsSync } from "node:fs";
import { join } from "node:path";
import { besideWorkflow } from "../../harness/workflow/load-workflow.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { DecisionFile, PinnedPolicy } from "../../policy/record/record-schema.js";
import type { Change } from "./change.js";
import { comparePolicy } from "./compare-policy.js";
import { orChange } from "./or-change.js";

/** The project's policy must be the one tested or, after `restrict`, the restricted one put in its place. */
export async function checkPolicies(record: DecisionFile, folder: string, workflowFile: string): Promise<Change[]> {
  const { policy, restriction } = record;
  const written = restriction && join(folder, restriction.file);
  return [
    ...(policy ? await check(besideWorkflow(workflowFile, policy.file), policy, restriction) : []),
    ...(written && existsSync(written) ? await check(written, restriction) : []),
  ];
}

function check(file: string, pinned: PinnedPolicy, substitute?: PinnedPolicy): Promise<Change[]> {
  return orChange("policy", async () => {
    const now = loadPolicy(file);
    if (now.digest === pinned.digest || now.digest === substitute?.digest) return [];
    const changes = comparePolicy(pinned.file, pinned.input, now.input);
    return changes.length > 0 ? changes : [{ part: "policy", detail: `${pinned.file} changed` }];
  });
}
