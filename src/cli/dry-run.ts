import { printableLines } from "../core/printable.js";
import { type EvaluateOptions, evaluate } from "../harness/evaluate.js";
import { planOptions } from "../harness/models/choose-model.js";
import { meteredModels } from "../harness/models/metered-models.js";
import type { ModelSpec } from "../harness/models/model-schema.js";
import { costOf } from "../harness/models/spending-cap.js";
import type { WorkflowFile } from "../harness/workflow/workflow.js";
import { figure } from "../report/format.js";
import { EXIT } from "./exit-codes.js";
import { describeCost, describeRun } from "./model-notices.js";
import { print, printJson } from "./print.js";
import { apartFromAgent } from "./release/apart-from-agent.js";

/** Plays the plan with the worst-case model to size it. It needs no key or library, and decides and writes nothing. Returns the exit code. */
export async function dryRun(
  workflow: WorkflowFile,
  spec: ModelSpec,
  options: EvaluateOptions,
  json?: boolean,
): Promise<number> {
  const estimate = { requests: 0, inputTokens: 0, outputTokens: 0 };
  const metered = { ...options, ...planOptions(spec), models: meteredModels(estimate) };
  const { header } = await apartFromAgent(() => evaluate(workflow, metered));
  const { requests, inputTokens, outputTokens } = estimate;
  const cost = spec.prices && costOf(inputTokens, outputTokens, spec.prices);
  const lines = [
    describeRun(header, spec),
    `Estimate: ${figure(requests)} requests, ${figure(inputTokens)} tokens in and ${figure(outputTokens)} out; ${describeCost(cost)}.`,
    "A model that reasons or writes at length uses more. Nothing was sent.",
  ];
  if (json) await printJson({ model: spec.name, trajectories: header.total, ...estimate, cost: cost ?? null });
  else await print(printableLines(lines.join("\n")));
  return EXIT.done;
}
