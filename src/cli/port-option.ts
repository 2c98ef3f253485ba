import { Option } from "commander";
import { wholeNumber } from "./option-parsers.js";

export function portOption(usual: number): Option {
  return new Option("--port <number>", "the port; 0 picks a free one").default(usual).argParser(wholeNumber(0, 65_535));
}
