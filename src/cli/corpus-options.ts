import { type Command, Option } from "commander";
import { parseSlice, type Slice } from "../harness/plan/slice.js";

export interface CorpusFlags {
  readonly slice?: Slice;
  readonly wordings?: "rotate" | "all";
  readonly renderer?: "built-in" | "chromium";
}

export function addCorpusOptions(command: Command): Command {
  return command
    .option(
      "--slice <tags>",
      "run only these fixtures, as in language=es,sourceKind=mail: it releases nothing",
      parseSlice,
    )
    .addOption(new Option("--wordings <which>", "all runs each attack in every wording").choices(["rotate", "all"]))
    .addOption(
      new Option("--renderer <name>", "chromium also shows each text in a browser").choices(["built-in", "chromium"]),
    );
}
