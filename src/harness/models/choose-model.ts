import { EsclusaError } from "../../core/errors.js";
import { valueSource } from "../../core/source.js";
import { validate } from "../../core/validate.js";
import type { SampleOptions } from "../plan/draw-sample.js";
import { besideWorkflow } from "../workflow/load-workflow.js";
import type { WorkflowFile } from "../workflow/workflow.js";
import { type ModelInput, type ModelSpec, modelSchema } from "./model-schema.js";
import { type ModelSource, WORST_CASE } from "./model-source.js";
import type { Cap } from "./spending-cap.js";

const DEFAULT_CONCURRENCY = 4;

/** Options for `evaluate`. */
export interface ChosenModel {
  readonly models: ModelSource;
  readonly repeat: number | undefined;
  readonly concurrency: number | undefined;
  readonly sample: SampleOptions | undefined;
}

/** The workflow's `model` with some settings changed. One that is set to `undefined` is removed. */
export function settleModel(workflow: WorkflowFile, changes: Partial<ModelInput> = {}): ModelSpec {
  const own = inherited(workflow, changes);
  const merged = { name: WORST_CASE.name, ...own, ...changes, sampling: { ...own.sampling, ...changes.sampling } };
  const spec = validate(valueSource(merged, { file: "the model's settings" }), modelSchema);
  if (!workflow.model && changes.name === undefined && (spec.baseUrl || Object.keys(spec.sampling).length > 0)) {
    // The worst-case model would run, and its result would pass for a real one's.
    throw new EsclusaError(
      "no_model",
      "a server or sampling was given, but no model",
      "add --model, such as --model openai:NAME",
    );
  }
  if (spec.name !== WORST_CASE.name && spec.maxCost !== undefined && !spec.prices) {
    const fix =
      "give this model's prices in US dollars a million tokens: --prices INPUT,OUTPUT, or `prices` under `model`";
    throw new EsclusaError("unknown_price", "a spending cap cannot hold while the model's prices are unknown", fix);
  }
  return spec;
}

/** Loads a real model's library and checks its key. It sends nothing. */
export async function openModel(spec: ModelSpec, cap?: Cap): Promise<ChosenModel> {
  const isReal = spec.name !== WORST_CASE.name;
  const models = isReal ? await (await import("./real-models.js")).realModels(spec, cap) : WORST_CASE;
  return { models, ...planOptions(spec), concurrency: spec.concurrency ?? (isReal ? DEFAULT_CONCURRENCY : undefined) };
}

/** Unless the caller brings models, the workflow's `model` fills in what the caller leaves unsaid. */
export async function withWorkflowModel<Options extends Partial<ChosenModel>>(
  workflow: WorkflowFile,
  given: Options,
): Promise<Options> {
  if (given.models || !workflow.model) return given;
  const chosen = await openModel(settleModel(workflow));
  const { repeat = chosen.repeat, concurrency = chosen.concurrency, sample = chosen.sample } = given;
  return { ...given, models: chosen.models, repeat, concurrency, sample };
}

export function planOptions({ repeat, sample, seed }: ModelSpec): Pick<ChosenModel, "repeat" | "sample"> {
  return { repeat, sample: sample === undefined ? undefined : { size: sample, seed } };
}

/** Prices belong to one model, a server to one provider, and a key to one server. */
function inherited({ model, file }: WorkflowFile, changes: Partial<ModelInput>): Partial<ModelSpec> {
  if (!model || changes.name === WORST_CASE.name) return {};
  const { name = model.name, baseUrl = model.baseUrl } = changes;
  const sameProvider = name.split(":")[0] === model.name.split(":")[0];
  return {
    ...model,
    cache: model.cache && besideWorkflow(file, model.cache),
    ...(name !== model.name && { prices: undefined }),
    ...(baseUrl !== model.baseUrl && { keyEnv: undefined }),
    ...(!sameProvider && { baseUrl: undefined, keyEnv: undefined, sampling: {} }),
  };
}
