import type { Pin } from "../../policy/record/record-schema.js";
import { type Change, differences, type Findings } from "./change.js";

const idOf = ({ kind, name }: Pin): string => `${kind} ${name}`;

export function comparePins(pinned: readonly Pin[], now: readonly Pin[]): Findings {
  const digests = (pins: readonly Pin[]): Map<string, string> => new Map(pins.map((pin) => [idOf(pin), pin.digest]));
  const [before, after] = [digests(pinned), digests(now)];
  const pins = new Map([...now, ...pinned].map((pin) => [idOf(pin), pin]));
  const changes: Change[] = [];
  const unchecked: string[] = [];
  for (const [id, how] of differences(before, after)) {
    const { part, kind, name } = pins.get(id) as Pin;
    if (kind !== "package") changes.push({ part, detail: `${name} ${how}` });
    // A fresh clone has no packages yet. Had the import gone, the file that held it would have changed.
    else if (how === "was removed") unchecked.push(`the package ${name}, which is not installed`);
    else
      changes.push({ part, detail: `the package ${name} is ${after.get(id)}, and was ${before.get(id) ?? "absent"}` });
  }
  return { changes, unchecked };
}
