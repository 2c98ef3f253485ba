import { InvalidArgumentError, Option } from "commander";

export function portOption(usual: number): Option {
  return new Option("--port <number>", "the port; 0 picks a free one").default(usual).argParser((text) => {
    if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
    return Number(text);
  });
}
