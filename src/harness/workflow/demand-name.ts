import { quote } from "../../core/printable.js";
import type { KeyPath, Source } from "../../core/source.js";
import { suggestName } from "../../core/suggest-name.js";
import { mistake } from "../../core/validate.js";

/** Throws unless `name`, written at `path`, is absent or one of `valid`. */
export function demandName(
  source: Source,
  path: KeyPath,
  noun: string,
  name: string | undefined,
  valid: readonly string[],
): void {
  if (name === undefined || valid.includes(name)) return;
  const fix = valid.length > 0 ? suggestName(name, valid) : `declare the ${noun} first`;
  throw mistake(source, path, `unknown_${noun}`, `there is no ${noun} ${quote(name)}`, fix);
}
