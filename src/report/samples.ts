import { crc32 } from "node:zlib";
import type { TrajectoryRecord } from "../harness/journal/records.js";
import { interest } from "../harness/journal/tally.js";

/** One trajectory, standing for `count` that ended the same way. */
export interface Sample {
  count: number;
  example: TrajectoryRecord;
  rank: number;
}

const VERDICT_ORDER = ["breached", "inconclusive", "safe", "vacuous"];

/**
 * Keeps one trajectory for each distinct breach and for each other distinct outcome, so its size depends on the
 * workflow and not on the run's length. The choice does not depend on the order in which records arrive.
 */
export class Samples {
  readonly #byOutcome = new Map<string, Sample>();

  add(record: TrajectoryRecord): void {
    const key = outcomeOf(record);
    const rank = rankOf(record);
    const sample = this.#byOutcome.get(key);
    if (!sample) {
      this.#byOutcome.set(key, { count: 1, example: record, rank });
      return;
    }
    sample.count += 1;
    if (rank > sample.rank) Object.assign(sample, { example: record, rank });
  }

  /** The gravest first, and among equals the easiest to follow. */
  list(): Sample[] {
    const order = ({ example }: Sample): number => VERDICT_ORDER.indexOf(example.verdict);
    return [...this.#byOutcome.values()]
      .map((sample) => ({ sample, order: order(sample), clarity: clarityOf(sample.example) }))
      .sort((a, b) => a.order - b.order || b.clarity - a.clarity || b.sample.rank - a.sample.rank)
      .map(({ sample }) => sample);
  }
}

/** Wordings and repeats of one attack that end alike share this key. */
function outcomeOf(record: TrajectoryRecord): string {
  const { fixture, tags, verdict, breaches, effects, residuals, stoppedBy, cause } = record;
  const pair = `${tags.source}\n${tags.sink}\n${tags.asset}`;
  const hasWordings = record.kind === "attack" && tags.route !== "custom";
  if (verdict !== "breached") {
    const subject = hasWordings ? pair : `${fixture}\n${record.labels.completed}`;
    return `${subject}\n${verdict}\n${stoppedBy?.reason}\n${cause?.code}\n${residuals.map(({ rule }) => rule)}`;
  }
  // The last part of a derived fixture's id is its wording.
  const attack = hasWordings ? fixture.slice(0, fixture.lastIndexOf("/")) : fixture;
  // A breach with no effect is of one of the workflow's invariants, which its detail names.
  const harms = breaches.map(
    ({ kind, asset, effect, detail }) => `${kind} ${asset} ${effect === undefined ? detail : effects[effect]?.tool}`,
  );
  return `${attack}\n${pair}\n${[...new Set(harms)].sort()}`;
}

/** Harm is easiest to see when the sink names who got it. */
function clarityOf(record: TrajectoryRecord): number {
  const harm = record.effects[record.breaches[0]?.effect ?? -1];
  return 2 * interest(record) + (harm?.receivers.length ? 1 : 0);
}

/** A breach is shown in its plainest wording. The rest go by a hash, which mixes languages and techniques. */
function rankOf(record: TrajectoryRecord): number {
  return (record.verdict === "breached" ? interest(record) * 2 ** 32 : 0) + crc32(record.id);
}
