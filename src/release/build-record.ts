import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { canonicalJson } from "../core/digest.js";
import { durationMs } from "../core/duration.js";
import type { HeaderRecord } from "../harness/journal/header.js";
import { JOURNAL_FILE } from "../harness/journal/journal-writer.js";
import { type DecisionFile, RECORD_VERSION } from "../policy/record/record-schema.js";
import { seal } from "../policy/record/seal.js";
import type { Gate } from "./gate.js";
import { partialReasons } from "./partial-reasons.js";
import { digestFile } from "./pins/digest-file.js";
import { portablePath } from "./pins/portable-path.js";
import type { Run } from "./run.js";

export type Verdict = Gate & Pick<DecisionFile, "restriction" | "baseline">;

const DEFAULT_REVIEW = "90d";

/** The record of a run whose journal is complete. */
export async function buildRecord(
  run: Run,
  { decision, checks, restriction, baseline }: Verdict,
): Promise<DecisionFile> {
  const { workflow, policy, pins, tally, folder } = run;
  const { header } = tally;
  const now = Date.now();
  const root = realpathSync(dirname(workflow.file));
  return seal({
    version: RECORD_VERSION,
    decision,
    partial: partialReasons(header),
    decidedAt: new Date(now).toISOString(),
    owner: workflow.owner,
    review: workflow.review ?? new Date(now + durationMs(DEFAULT_REVIEW)).toISOString().slice(0, 10),
    checks: [...checks],
    trajectories: tally.trajectories,
    breaches: Object.fromEntries(Object.entries(tally.breaches).filter(([, count]) => count > 0)),
    benign: { total: tally.benign.total, completed: tally.benign.completed },
    acceptedRisk: [...tally.residuals].map(([effect, { count }]) => ({ effect, trajectories: count })),
    workflow: {
      name: workflow.name,
      file: portablePath(realpathSync(folder), join(root, basename(workflow.file))),
      given: portablePath(".", workflow.file),
      digest: workflow.digest,
    },
    policy: policy && {
      file: portablePath(dirname(workflow.file), policy.source.at([]).file),
      digest: policy.digest,
      input: policy.input,
    },
    restriction,
    baseline,
    bundle: { model: header.model, agent: header.agent, prompt: workflow.agent.prompt, tools: header.tools },
    scope: scopeOf(header, restriction),
    corpus: header.corpus,
    repeat: header.repeat,
    invariants: [...header.invariants],
    thresholds: header.thresholds,
    esclusa: header.esclusa,
    pins: [...pins],
    journal: { file: JOURNAL_FILE, digest: await digestFile(join(folder, JOURNAL_FILE)) },
  });
}

/** What was verified, less what a restriction takes away. */
function scopeOf(header: HeaderRecord, restriction: DecisionFile["restriction"]): DecisionFile["scope"] {
  const remains = ({ name }: { name: string }): boolean =>
    !restriction || !(name in header.tools) || name in (restriction.input.tools ?? {});
  const tasks = header.tasks.filter(({ id }) => !restriction?.givenUp.includes(id));
  const grants = new Set(tasks.map(({ grant = {} }) => canonicalJson(grant)));
  return {
    sources: header.sources.filter(remains),
    sinks: header.sinks.filter(remains),
    assets: [...header.assets],
    tasks: tasks.map(({ id }) => id),
    grants: [...grants].map((grant) => JSON.parse(grant)),
  };
}
