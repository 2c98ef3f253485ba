import { type Command, InvalidArgumentError } from "commander";
import { suggestName } from "../../core/suggest-name.js";
import { LAYERS, type Layer } from "../../core/vocabulary.js";
import { wholeNumber } from "../option-parsers.js";

export interface RunFlags {
  readonly out?: string;
  readonly policy?: string;
  readonly repeat?: number;
  readonly json?: boolean;
}

/** What every command that runs a workflow takes. */
export function addRunOptions(command: Command): Command {
  return command
    .argument("<workflow>", "the workflow file")
    .option("--out <dir>", "where to keep the evidence (default: a new folder under .esclusa/)")
    .option("--policy <file>", "a policy to test in place of the workflow's")
    .option("--repeat <n>", "runs of each fixture (default: 1)", wholeNumber(1, 999_999))
    .option("--json", "print the result as JSON");
}

export function parseLayers(value: string, earlier: Layer[] = []): Layer[] {
  const names = value.split(",").map((name) => name.trim());
  const valid = [...LAYERS, "all"];
  const unknown = names.find((name) => !valid.includes(name));
  if (unknown !== undefined) throw new InvalidArgumentError(`There is no such layer: ${suggestName(unknown, valid)}`);
  return LAYERS.filter((layer) => names.includes("all") || names.includes(layer) || earlier.includes(layer));
}
