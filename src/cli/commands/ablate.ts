import { type Command, InvalidArgumentError } from "commander";
import { EsclusaError } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import { mistake } from "../../core/validate.js";
import { LAYERS, type Layer } from "../../core/vocabulary.js";
import { evaluate } from "../../harness/evaluate.js";
import { openModel } from "../../harness/models/choose-model.js";
import { WORST_CASE } from "../../harness/models/model-source.js";
import { ablate } from "../../release/ablation/ablate.js";
import { appendToJournal } from "../../release/append-to-journal.js";
import { openCandidate } from "../../release/run.js";
import { ablationSummary } from "../../report/terminal/ablation-summary.js";
import { paintFor } from "../../report/terminal/style.js";
import { EXIT } from "../exit-codes.js";
import { announcing, warnOfSpending } from "../model-notices.js";
import { addModelOptions, type ModelFlags, modelSpecFor } from "../model-options.js";
import { print, printJson } from "../print.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";
import { gatherEvidence } from "../release/evidence.js";
import { finishRun } from "../release/finish-run.js";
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

async function run(file: string, flags: Flags): Promise<void> {
  const candidate = await apartFromAgent(() => openCandidate(file, flags.policy));
  const { workflow, policy } = candidate;
  if (!policy) throw mistake(workflow.source, [], "no_policy", "there is no guard to ablate", "name a `policy`");
  // Every variant repeats the run, so a paid model is used only when the command itself names it.
  const spec = modelSpecFor(workflow, { model: WORST_CASE.name, ...flags });
  if (flags.dryRun) {
    const fix = "estimate one run with `esclusa eval --critical --dry-run`: each variant costs about as much";
    throw new EsclusaError("no_estimate", "ablate makes no estimate", fix);
  }
  const options = { policy, ...(await openModel(spec)) };
  const variants = { pairs: flags.pairs === true ? LAYERS : flags.pairs, full: flags.full };

  const { ablation, results, record, folder } = await apartFromAgent(async () => {
    const evidence = await gatherEvidence(flags.out, (onRecord) =>
      evaluate(workflow, { ...options, onRecord: announcing(spec, onRecord) }),
    );
    const found = await withProgress((onRerun) => ablate(workflow, { ...options, ...variants, onRerun }));
    appendToJournal(evidence.folder, found);
    evidence.results.add(found);
    return { ...(await finishRun(candidate, evidence, options)), ablation: found };
  });
  warnOfSpending(options.models);
  const { type: _, ...findings } = ablation;
  if (flags.json) await printJson({ decision: record.decision, ...findings, out: folder });
  else await print(`${ablationSummary(results, ablation, paintFor(process.stdout))}\nEvidence: ${printable(folder)}`);
  const unknown = [ablation.baseline, ...ablation.variants].some(({ attacks }) => attacks.inconclusive > 0);
  exitOnceWritten(unknown ? EXIT.inconclusive : EXIT.done);
}

function parsePairs(value: string): Layer[] {
  const layers = parseLayers(value.replaceAll("+", ","));
  if (layers.length < 2) throw new InvalidArgumentError("Name two layers or more, such as flow,approval.");
  return layers;
}
