import { settleModel } from "../harness/models/choose-model.js";
import type { ModelSpec } from "../harness/models/model-schema.js";
import type { WorkflowFile } from "../harness/workflow/workflow.js";
import { DEFAULT_CACHE, type ModelFlags, SAME_NAME } from "./model-options.js";

export function modelSpecFor(workflow: WorkflowFile, flags: ModelFlags): ModelSpec {
  const { model, temperature, modelTimeout, cache } = flags;
  const given = [...SAME_NAME.map((key) => [key, flags[key]]), ["name", model], ["timeout", modelTimeout]];
  return settleModel(workflow, {
    ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
    ...(cache !== undefined && { cache: cache === true ? DEFAULT_CACHE : cache || undefined }),
    sampling: { ...flags.sampling, ...(temperature !== undefined && { temperature }) },
  });
}
