import { workerData } from "node:worker_threads";
import { openModel } from "../../../harness/models/choose-model.js";
import type { Policy } from "../../../policy/policy.js";
import { openAblation } from "../../../release/ablation/open-ablation.js";
import { inputsOf } from "../../../release/distribute/inputs.js";
import { planRun } from "../../release/plan-run.js";
import { serveThread } from "./serve-thread.js";
import type { AblateData } from "./thread-specs.js";

const { file, flags, variants } = workerData as AblateData;
const { candidate, spec, options } = await planRun(file, flags);
const { harness, play } = await openAblation(candidate.workflow, {
  ...options,
  ...(await openModel(spec)),
  ...variants,
  policy: candidate.policy as Policy,
});
await serveThread(inputsOf(candidate, harness.header, {}), harness.plan(), play);
