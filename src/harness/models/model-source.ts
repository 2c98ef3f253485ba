import type { Script } from "../worst-case/script.js";
import { worstCaseModel } from "../worst-case/worst-case-model.js";
import type { Model } from "./model.js";

/** One session of one trajectory. A real model ignores the script, and may key a cache by `id`. */
export interface Trial {
  readonly id: string;
  readonly script: Script;
}

/** Where the models of a run come from. */
export interface ModelSource {
  readonly name: string;
  readonly sampling?: Readonly<Record<string, unknown>> | undefined;
  modelFor(trial: Trial): Model;
}

export const WORST_CASE: ModelSource = { name: "worst-case", modelFor: ({ script }) => worstCaseModel(script) };
