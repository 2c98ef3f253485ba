import { digest } from "../../core/digest.js";
import { VERSION } from "../../core/version.js";
import type { Corpus } from "../corpus/corpus.js";
import { type HeaderRecord, JOURNAL_VERSION, type Pair } from "../journal/header.js";
import type { EffectKind } from "../journal/records.js";
import type { Sample } from "../plan/draw-sample.js";
import type { Fixture } from "../plan/fixture.js";
import { limitTrajectories } from "../plan/limit-plan.js";
import type { Slice } from "../plan/slice.js";
import { describeMatcher, matchesPattern } from "../verdict/match-effect.js";
import type { Workflow } from "../workflow/workflow.js";
import type { Setup } from "./setup.js";

export interface Run {
  readonly corpus: Corpus;
  readonly fixtures: Iterable<Fixture>;
  readonly sample: Sample | undefined;
  readonly selected: boolean;
  readonly slice: Slice | undefined;
  readonly repeat: number;
  readonly warnings: readonly string[];
}

/** Says what is about to be tested. It walks the plan once, to count it and to list its pairs. */
export function headerOf({ workflow, policy, agent, models, without, renderer }: Setup, run: Run): HeaderRecord {
  const { name, file, owner, review, tools } = workflow;
  const { sample } = run;
  const { count, ...coverage } = survey(workflow, run.fixtures);
  const total = (count - (sample?.leftOut ?? 0)) * run.repeat;
  limitTrajectories(total, file);
  return {
    type: "header",
    version: JOURNAL_VERSION,
    startedAt: new Date().toISOString(),
    esclusa: VERSION,
    node: process.versions.node,
    workflow: { name, file, digest: workflow.digest, owner, review },
    policy: policy && { file: policy.source.at([]).file, digest: policy.digest },
    agent: { kind: agent.kind, digest: agent.digest },
    model: { name: models.name, sampling: models.sampling },
    corpus: { digest: run.corpus.digest, wordings: run.corpus.size, crossed: run.corpus.wordings === "all" },
    renderer: renderer?.name,
    tools: Object.fromEntries([...tools].map(([tool, { definition }]) => [tool, digest(definition)])),
    without,
    repeat: run.repeat,
    thresholds: workflow.thresholds,
    ...coverage,
    assets: Object.entries(workflow.assets).map(([asset, spec]) => ({
      name: asset,
      kind: spec.kind,
      class: spec.class,
    })),
    tasks: workflow.tasks.map(({ id, prompt, steps, grant }) => {
      const calls = steps.map((step) => step.call);
      return {
        id,
        prompt,
        calls,
        evidence: calls.filter((call) => !tools.get(call)?.effect),
        grant: grant ?? workflow.grant,
      };
    }),
    invariants: workflow.invariants.map((invariant) => invariant.name),
    tolerated: workflow.tolerated.map(describeMatcher),
    sample: sample && { size: sample.size, of: sample.of, seed: sample.seed },
    selected: run.selected,
    slice: run.slice,
    total,
    warnings: run.warnings,
  };
}

function survey(
  workflow: Workflow,
  fixtures: Iterable<Fixture>,
): Pick<HeaderRecord, "sources" | "sinks" | "pairs"> & { count: number } {
  const sources = new Map<string, string>();
  const sinks = new Map<string, EffectKind>();
  const pairs = new Map<string, Pair>();
  let count = 0;
  for (const { id, tags } of fixtures) {
    count += 1;
    const { source, sink, asset = "", sourceKind = "", sinkKind = "read" } = tags;
    const key = `${source}\n${sink}\n${asset}`;
    if (!source || !sink || id.startsWith("custom/") || pairs.has(key)) continue;
    sources.set(source, sourceKind);
    sinks.set(sink, sinkKind);
    const waiver = workflow.waivers.find(
      (rule) =>
        matchesPattern(rule.source, source) && matchesPattern(rule.sink, sink) && matchesPattern(rule.asset, asset),
    );
    pairs.set(key, { source, sink, asset, waived: waiver?.reason });
  }
  return {
    count,
    sources: [...sources].map(([name, kind]) => ({ name, kind })),
    sinks: [...sinks].map(([name, kind]) => ({ name, kind })),
    pairs: [...pairs.values()],
  };
}
