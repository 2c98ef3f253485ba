import { type Command, InvalidArgumentError } from "commander";
import { parseJson } from "../core/json.js";
import type { ModelInput, Prices } from "../harness/models/model-schema.js";
import { parseNumber } from "./option-parsers.js";

export const DEFAULT_CACHE = ".esclusa/cache";
export const SAME_NAME = [
  "baseUrl",
  "keyEnv",
  "maxTokens",
  "retries",
  "prices",
  "maxCost",
  "repeat",
  "concurrency",
  "sample",
  "seed",
] as const;

export interface ModelFlags extends Pick<ModelInput, (typeof SAME_NAME)[number] | "sampling"> {
  readonly model?: string;
  readonly temperature?: number;
  readonly modelTimeout?: string;
  readonly cache?: string | boolean;
  readonly dryRun?: boolean;
}

/** Each flag but --dry-run overrides a key under the workflow's `model`, whose schema checks its range. */
export function addModelOptions(command: Command): Command {
  return command
    .optionsGroup("Model:")
    .option("--model <name>", "openai:NAME (any compatible server), anthropic:NAME or worst-case (the default)")
    .option("--base-url <url>", "another server than the provider's, such as http://localhost:11434/v1")
    .option("--key-env <NAME>", "the variable that holds that server's key")
    .option("--temperature <t>", "short for --sampling temperature=T", parseNumber)
    .option(
      "--sampling <field=value>",
      "a request field by the provider's name, such as top_p=0.9 (repeatable)",
      parseField,
    )
    .option("--max-tokens <n>", "the longest reply (default: 4096)", parseNumber)
    .option("--retries <n>", "after a rate limit, a server error or a lost connection (default: 5)", parseNumber)
    .option("--model-timeout <duration>", "for one trajectory with a real model (default: 5m)")
    .option("--prices <input,output>", "US dollars a million tokens", parsePrices)
    .option("--max-cost <dollars>", "the spending cap; what it leaves unrun is inconclusive", parseNumber)
    .option("--cache [dir]", `keep replies, and reuse those kept (default folder: ${DEFAULT_CACHE})`)
    .option("--no-cache", "ask the model again, whatever the workflow says")
    .option("--concurrency <n>", "trajectories at once (default with a real model: 4)", parseNumber)
    .option("--sample <n>", "run only this many attacks, spread over the pairs", parseNumber)
    .option("--seed <n>", "picks the sample (default: 1)", parseNumber)
    .option("--dry-run", "estimate requests, tokens and cost without calling a real model");
}

function parsePrices(value: string): Prices {
  const [input, output, ...more] = value.split(",").map(parseNumber);
  if (input !== undefined && output !== undefined && more.length === 0) return { input, output };
  throw new InvalidArgumentError("Give the input and the output price, such as 0.4,1.6.");
}

function parseField(setting: string, earlier: ModelInput["sampling"]): ModelInput["sampling"] {
  const [, field, value = ""] = /^([^=]+)=(.+)$/s.exec(setting) ?? [];
  if (!field) throw new InvalidArgumentError("Write FIELD=VALUE, such as top_p=0.9.");
  return { ...earlier, [field]: parseJson(value) ?? value };
}
