import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { canonicalJson } from "../core/digest.js";
import { durationMs } from "../core/duration.js";
import type { HeaderRecord } from "../harness/journal/header.js";
import { JOURNAL_FILE } from "../harness/journal/journal-writer.js";
import {
  type DecisionFile,
  type PinnedAlternative,
  type PinnedFile,
  RECORD_VERSION,
} from "../policy/record/record-schema.js";
import { seal } from "../policy/record/seal.js";
import type { Ruling } from "./decide-release.js";
import { outcomeOf } from "./outcome-of.js";
import { partialReasons } from "./partial-reasons.js";
import { digestFile } from "./pins/digest-file.js";
import { leadsOut, portablePath } from "./pins/portable-path.js";
import type { Substitute } from "./restrict/find-restriction.js";
import { RESTRICTED_JOURNAL } from "./restrict/write-policy.js";
import type { Run } from "./run.js";

const DEFAULT_REVIEW = "90d";

/** The record of a run whose journal is complete. */
export async function buildRecord(
  run: Run,
  { decision, checks, restriction, baseline }: Ruling,
): Promise<DecisionFile> {
  const { workflow, policy, pins, tally, folder } = run;
  const { header } = tally;
  const now = Date.now();
  const root = realpathSync(dirname(workflow.file));
  const given = portablePath(".", workflow.file);
  return seal({
    version: RECORD_VERSION,
    decision,
    partial: partialReasons(header),
    decidedAt: new Date(now).toISOString(),
    owner: workflow.owner,
    review: workflow.review ?? new Date(now + durationMs(DEFAULT_REVIEW)).toISOString().slice(0, 10),
    checks: [...checks],
    trajectories: tally.trajectories,
    breaches: outcomeOf(tally).breaches,
    benign: { total: tally.benign.total, completed: tally.benign.completed },
    acceptedRisk: [...(restriction?.proof ?? tally).residuals].map(([effect, { count }]) => ({
      effect,
      trajectories: count,
    })),
    workflow: {
      name: workflow.name,
      file: portablePath(realpathSync(folder), join(root, basename(workflow.file))),
      given: leadsOut(given) ? undefined : given,
      digest: workflow.digest,
    },
    policy: policy && {
      file: portablePath(dirname(workflow.file), policy.source.at([]).file),
      digest: policy.digest,
      input: policy.input,
    },
    restriction: restriction && { ...pinSubstitute(restriction), journal: await pinFile(folder, RESTRICTED_JOURNAL) },
    baseline: baseline && pinSubstitute(baseline),
    bundle: { model: header.model, agent: header.agent, prompt: workflow.agent.prompt, tools: header.tools },
    scope: scopeOf(header, restriction),
    corpus: header.corpus,
    repeat: header.repeat,
    invariants: [...header.invariants],
    thresholds: header.thresholds,
    esclusa: header.esclusa,
    pins: [...pins],
    journal: await pinFile(folder, JOURNAL_FILE),
  });
}

async function pinFile(folder: string, file: string): Promise<PinnedFile> {
  return { file, digest: await digestFile(join(folder, file)) };
}

function pinSubstitute({ file, policy, changes, givenUp }: Substitute): PinnedAlternative {
  return { file, digest: policy.digest, changes: [...changes], givenUp: [...givenUp], input: policy.input };
}

/** What was verified, less what a restriction takes away. */
function scopeOf(header: HeaderRecord, restriction: Substitute | undefined): DecisionFile["scope"] {
  const remains = ({ name }: { name: string }): boolean =>
    !restriction || !(name in header.tools) || restriction.policy.tools.has(name);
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
