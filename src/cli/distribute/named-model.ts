import { type ChosenModel, openModel, planOptions } from "../../harness/models/choose-model.js";
import { type ModelSpec, samplingOf } from "../../harness/models/model-schema.js";
import { WORST_CASE } from "../../harness/models/model-source.js";

/** The model of a run that other processes play. A real one is named and never asked, so no key is needed here. */
export async function namedModel(spec: ModelSpec): Promise<ChosenModel> {
  if (spec.name === WORST_CASE.name) return openModel(spec);
  const modelFor = (): never => {
    throw new Error("only a shard or a worker may ask the model");
  };
  const models = { name: spec.name, sampling: samplingOf(spec), varies: true, modelFor };
  return { models, ...planOptions(spec), concurrency: undefined };
}
