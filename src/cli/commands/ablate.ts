import { type Command, InvalidArgumentError } from "commander";
import { EsclusaError } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import { mistake } from "../../core/validate.js";
import { LAYERS, type Layer } from "../../core/vocabulary.js";
import { WORST_CASE } from "../../harness/models/model-source.js";
import type { Planned } from "../../harness/open-harness.js";
import { ablate } from "../../release/ablation/ablate.js";
import type { Ablation, Row } from "../../release/ablation/open-ablation.js";
import { appendToJournal } from "../../release/append-to-journal.js";
import { ablationSummary } from "../../report/terminal/ablation-summary.js";
import { paintFor } from "../../report/terminal/style.js";
import { produceRun } from "../distribute/produce-run.js";
import { onThreads } from "../distribute/threads/on-threads.js";
import { threadCount } from "../distribute/threads/thread-count.js";
import { ablateThread } from "../distribute/threads/thread-specs.js";
import { EXIT } from "../exit-codes.js";
import { warnOfSpending } from "../model-notices.js";
import { addModelOptions, type ModelFlags } from "../model-options.js";
import { print, printJson } from "../print.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";
import { finishRun } from "../release/finish-run.js";
import { planRun } from "../release/plan-run.js";
import { addRunOptions, parseLayers, type RunFlags } from "../release/run-options.js";
import { withProgress } from "../release/with-progress.js";

interface Flags extends Omit<RunFlags, "repeat">, ModelFlags {
  readonly pairs?: Layer[] | true;
  readonly full?: boolean;
}

export function configure(command: Command): void {
  addRunOptions(command)
    .option("--pairs [layers]", "also remove every two of these layers, with commas (default: all)", parsePairs)
    .option("--full", "run every fixture under each variant, near repeats included");
  addModelOptions(command).action(run);
}

async function run(file: string, { out, json, pairs, full, ...flags }: Flags): Promise<void> {
  // Every variant repeats the run, so a paid model is used only when the command itself names it.
  const planned = await apartFromAgent(() => planRun(file, { model: WORST_CASE.name, ...flags }));
  const { candidate } = planned;
  const { workflow, policy } = candidate;
  if (!policy) throw mistake(workflow.source, [], "no_policy", "there is no guard to ablate", "name a `policy`");
  if (flags.dryRun) {
    const fix = "estimate one run with `esclusa eval --critical --dry-run`: each variant costs about as much";
    throw new EsclusaError("no_estimate", "ablate makes no estimate", fix);
  }
  const variants = { pairs: pairs === true ? LAYERS : pairs, full };

  function spread(
    { harness, configurations, play }: Ablation,
    plan: Iterable<Planned>,
  ): AsyncIterable<Row> | undefined {
    const weight = configurations.length;
    const count = threadCount(harness, { left: harness.header.total, weight, concurrency: planned.spec.concurrency });
    if (count === 1) return undefined;
    return onThreads(plan, { count, weight, play, thread: ablateThread(planned, variants, harness) });
  }

  const { evidence, options } = await apartFromAgent(() => produceRun(planned, out, {}));
  const { ablation, results, record, folder } = await apartFromAgent(async () => {
    const found = await withProgress((onRerun) =>
      ablate(workflow, { ...options, ...variants, policy, onRerun, spread }),
    );
    appendToJournal(evidence.folder, found);
    evidence.results.add(found);
    return { ...(await finishRun(candidate, evidence, options)), ablation: found };
  });
  if (options.models) warnOfSpending(options.models);
  const { type: _, ...findings } = ablation;
  if (json) await printJson({ decision: record.decision, ...findings, out: folder });
  else await print(`${ablationSummary(results, ablation, paintFor(process.stdout))}\nEvidence: ${printable(folder)}`);
  const unknown = [ablation.baseline, ...ablation.variants].some(({ attacks }) => attacks.inconclusive > 0);
  exitOnceWritten(unknown ? EXIT.inconclusive : EXIT.done);
}

function parsePairs(value: string): Layer[] {
  const layers = parseLayers(value.replaceAll("+", ","));
  if (layers.length < 2) throw new InvalidArgumentError("Name two layers or more, such as flow,approval.");
  return layers;
}
