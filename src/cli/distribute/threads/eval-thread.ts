import { workerData } from "node:worker_threads";
import { openModel } from "../../../harness/models/choose-model.js";
import { planRun, withRun } from "../../release/plan-run.js";
import { serveThread } from "./serve-thread.js";
import type { EvalData } from "./thread-specs.js";

const { file, flags } = workerData as EvalData;
const planned = await planRun(file, flags);
await withRun(planned, await openModel(planned.spec), ({ harness, header }) =>
  serveThread(header.inputs, harness.plan(), harness.run),
);
