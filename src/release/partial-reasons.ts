import type { HeaderRecord } from "../harness/journal/header.js";

/** Why a run says less than a full one does. */
export function partialReasons({ without, selected, sample }: HeaderRecord): string[] {
  return [
    without.length > 0 && `it ran without ${without.join(", ")}`,
    selected && "it ran a selection of the fixtures",
    sample && sample.size < sample.of && `it ran a sample of ${sample.size} of the ${sample.of} attacks`,
  ].filter((reason) => typeof reason === "string");
}
