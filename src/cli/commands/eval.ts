import type { Command } from "commander";
import { addCorpusOptions } from "../corpus-options.js";
import { addSplitOptions } from "../distribute/split-options.js";
import { holdYoungSpace } from "../distribute/tune-engine.js";
import { addModelOptions } from "../model-options.js";
import { exitOnceWritten } from "../release/apart-from-agent.js";
import type { EvalFlags } from "../release/run-eval.js";
import { addRunOptions, parseLayers } from "../release/run-options.js";

export function configure(command: Command): void {
  addRunOptions(command)
    .option("--without <layers>", "layers of the guard to switch off, with commas, or all", parseLayers)
    .option("--critical", "run the plan without its near repeats: a quick check that releases nothing");
  addSplitOptions(addModelOptions(addCorpusOptions(command))).action(async (file: string, flags: EvalFlags) => {
    holdYoungSpace();
    // Help and a mistyped option need none of the harness.
    const { runEval } = await import("../release/run-eval.js");
    exitOnceWritten(await runEval(file, flags));
  });
}
