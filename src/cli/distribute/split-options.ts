import { type Command, InvalidArgumentError, Option } from "commander";
import type { Shard } from "../../harness/journal/header.js";
import { parseDuration } from "../option-parsers.js";

export interface SplitFlags {
  readonly resume?: boolean | undefined;
  readonly shard?: Shard | undefined;
  readonly queue?: string | boolean | undefined;
  readonly wait?: number | undefined;
}

export const QUEUE_VARIABLE = "ESCLUSA_QUEUE";

export function addSplitOptions(command: Command): Command {
  return command
    .optionsGroup("Long runs:")
    .option("--resume", "continue the run in --out (default: the latest under .esclusa/), or start it")
    .option("--shard <i/n>", "run one of n parts, for `esclusa merge`: it decides nothing", parseShard)
    .addOption(
      new Option(
        "--queue [url]",
        `let \`esclusa worker\` run it, through PostgreSQL (default: $${QUEUE_VARIABLE})`,
      ).conflicts("shard"),
    )
    .option("--wait <duration>", "with --queue, give up after this long with no worker (default: 10m)", parseDuration);
}

/** The variable keeps a password off the command line. */
export function queueUrl(flag: string | boolean | undefined): string {
  return typeof flag === "string" ? flag : (process.env[QUEUE_VARIABLE] ?? "");
}

function parseShard(value: string): Shard {
  const [index = 0, count = 0] = /^\s*(\d{1,3})\s*\/\s*(\d{1,3})\s*$/.exec(value)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Write i/n, such as 2/4, with i from 1 to n and n at most 999.");
}
