import type { HeaderRecord } from "../harness/journal/header.js";

/** Why a run says less than a full one does. */
export function partialReasons({ without, selected, slice, sample, shard }: HeaderRecord): string[] {
  return [
    without.length > 0 && `it ran without ${without.join(", ")}`,
    selected && (slice ? `it ran the slice ${describeSlice(slice)}` : "it ran a selection of the fixtures"),
    sample && sample.size < sample.of && `it ran a sample of ${sample.size} of the ${sample.of} attacks`,
    shard && `it is shard ${shard.index} of ${shard.count}`,
  ].filter((reason) => typeof reason === "string");
}

function describeSlice(slice: NonNullable<HeaderRecord["slice"]>): string {
  return Object.entries(slice)
    .map(([tag, values]) => `${tag}=${values.join(",")}`)
    .join(",");
}
