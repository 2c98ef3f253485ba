import { EsclusaError } from "./errors.js";
import { quote } from "./printable.js";
import { isOneSlip } from "./suggest-name.js";

/**
 * Throws on a key that looks like an option which was not given: ignoring it would leave a protection off.
 * Other unknown keys pass, since hosts spread their own objects into options.
 */
export function checkOptions<Options extends object>(
  taker: string,
  given: Options,
  known: readonly (keyof Options & string)[],
): void {
  for (const key of Object.keys(given)) {
    if ((known as readonly string[]).includes(key)) continue;
    const meant = known.find(
      (option) => given[option] === undefined && isOneSlip(key.replace(/(?<=^tenant)_?id$/i, ""), option),
    );
    if (meant)
      throw new EsclusaError("invalid_option", `${taker} has no option ${quote(key)}`, `did you mean "${meant}"?`);
  }
}
