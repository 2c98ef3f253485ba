import { type Command, InvalidArgumentError } from "commander";
import { printable } from "../../core/printable.js";
import { mistake } from "../../core/validate.js";
import { LAYERS, type Layer } from "../../core/vocabulary.js";
import { evaluate } from "../../harness/evaluate.js";
import type { AblationRecord } from "../../harness/journal/ablation-record.js";
import { ablate } from "../../release/ablation/ablate.js";
import { appendToJournal } from "../../release/append-to-journal.js";
import { openCandidate } from "../../release/run.js";
import { ablationSummary } from "../../report/terminal/ablation-summary.js";
import { paintFor } from "../../report/terminal/style.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson } from "../print.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";
import { gatherEvidence } from "../release/evidence.js";
import { type FinishedRun, finishRun } from "../release/finish-run.js";
import { addRunOptions, parseLayers, type RunFlags } from "../release/run-options.js";
import { withProgress } from "../release/with-progress.js";

interface Flags extends RunFlags {
  readonly pairs?: Layer[] | true;
  readonly full?: boolean;
}

export function configure(command: Command): void {
  addRunOptions(command)
    .option("--pairs [layers]", "also remove every two of these layers, with commas (default: all)", parsePairs)
    .option("--full", "run every fixture under each variant, near repeats included")
    .action(run);
}

async function run(file: string, flags: Flags): Promise<void> {
  const { ablation, results, record, folder } = await apartFromAgent(() => evaluateAndAblate(file, flags));
  const { type: _, ...findings } = ablation;
  if (flags.json) await printJson({ decision: record.decision, ...findings, out: folder });
  else await print(`${ablationSummary(results, ablation, paintFor(process.stdout))}\nEvidence: ${printable(folder)}`);
  const unknown = [ablation.baseline, ...ablation.variants].some(({ attacks }) => attacks.inconclusive > 0);
  exitOnceWritten(unknown ? EXIT.inconclusive : EXIT.done);
}

async function evaluateAndAblate(file: string, flags: Flags): Promise<FinishedRun & { ablation: AblationRecord }> {
  const candidate = await openCandidate(file, flags.policy);
  const { workflow, policy } = candidate;
  if (!policy) throw mistake(workflow.source, [], "no_policy", "there is no guard to ablate", "name a `policy`");
  const options = { policy, repeat: flags.repeat };
  const evidence = await gatherEvidence(flags.out, (onRecord) => evaluate(workflow, { ...options, onRecord }));
  const pairs = flags.pairs === true ? LAYERS : flags.pairs;
  const ablation = await withProgress((onRerun) => ablate(workflow, { ...options, pairs, full: flags.full, onRerun }));
  appendToJournal(evidence.folder, ablation);
  evidence.results.add(ablation);
  return { ...(await finishRun(candidate, evidence, options)), ablation };
}

function parsePairs(value: string): Layer[] {
  const layers = parseLayers(value.replaceAll("+", ","));
  if (layers.length < 2) throw new InvalidArgumentError("Name two layers or more, such as flow,approval.");
  return layers;
}
