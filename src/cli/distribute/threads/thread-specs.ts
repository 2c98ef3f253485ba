import type { Harness } from "../../../harness/open-harness.js";
import type { VariantOptions } from "../../../release/ablation/open-ablation.js";
import { inputsOf } from "../../../release/distribute/inputs.js";
import type { OpenRun, PlanFlags, PlannedRun } from "../../release/plan-run.js";
import type { ThreadSpec } from "./thread.js";

export interface EvalData {
  readonly file: string;
  readonly flags: PlanFlags;
}

export interface AblateData extends EvalData {
  readonly variants: VariantOptions;
}

export function evalThread({ candidate, flags, header }: OpenRun): ThreadSpec {
  const data: EvalData = { file: candidate.workflow.file, flags };
  return { program: new URL("./eval-thread.js", import.meta.url), data, inputs: header.inputs };
}

export function ablateThread(
  { candidate, flags }: PlannedRun,
  variants: VariantOptions,
  { header }: Harness,
): ThreadSpec {
  const data: AblateData = { file: candidate.workflow.file, flags, variants };
  return { program: new URL("./ablate-thread.js", import.meta.url), data, inputs: inputsOf(candidate, header, {}) };
}
