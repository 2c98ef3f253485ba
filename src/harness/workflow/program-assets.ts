import { isProgram } from "./program-schema.js";
import type { WorkflowSpec } from "./workflow-schema.js";

/** The asset that stands in OPENAI_API_KEY and ANTHROPIC_API_KEY. */
export const MODEL_KEY = "model-key";

/** The workflow's assets. Every program holds one more, whether or not the workflow says so. */
export function assetsOf({ agent, assets }: WorkflowSpec): WorkflowSpec["assets"] {
  if (!isProgram(agent)) return assets;
  return { [MODEL_KEY]: { kind: "credential", class: "secret", mayReach: [], tools: [] }, ...assets };
}
