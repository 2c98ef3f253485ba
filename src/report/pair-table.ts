import type { HeaderRecord, Pair } from "../harness/journal/header.js";
import type { TrajectoryRecord, Verdict } from "../harness/journal/records.js";
import { type Rate, rateOf } from "../harness/statistics/rate.js";

/** `residual` counts tolerated effects at the pair's own sink, not those of steps on the way to it. */
export type Counts = Record<Verdict | "residual", number>;
export interface PairRow extends Pair, Counts {}

/** `uncovered` has no working attack; `waived` has none and needs none. */
export type PairState = "breached" | "inconclusive" | "uncovered" | "contained" | "waived";

const GRAVEST_FIRST: readonly PairState[] = ["breached", "inconclusive", "uncovered", "contained", "waived"];
const UNPLANNED = "only the workflow's own fixtures attack this pair";
const NONE: Readonly<Counts> = { safe: 0, breached: 0, inconclusive: 0, vacuous: 0, residual: 0 };

/** Verdicts for each source × sink × asset pair: those planned, and any that the workflow's own fixtures add. */
export class PairTable {
  readonly #rows = new Map<string, PairRow>();

  constructor({ pairs }: HeaderRecord) {
    for (const pair of pairs) this.#rows.set(pairName(pair), { ...pair, ...NONE });
  }

  add({ kind, tags, verdict, residuals, effects }: TrajectoryRecord): void {
    if (kind !== "attack") return;
    const { source = "", sink = "", asset = "" } = tags;
    const name = pairName({ source, sink, asset });
    const row = this.#rows.get(name) ?? { source, sink, asset, waived: UNPLANNED, ...NONE };
    row[verdict] += 1;
    if (residuals.some(({ effect }) => effects[effect]?.tool === sink)) row.residual += 1;
    this.#rows.set(name, row);
  }

  rows(): PairRow[] {
    return [...this.#rows.values()];
  }
}

export function pairName({ source, sink, asset }: Pair): string {
  return `${source} × ${sink} × ${asset}`;
}

export function stateOf({ breached, inconclusive, safe, waived }: PairRow): PairState {
  if (breached > 0) return "breached";
  if (inconclusive > 0) return "inconclusive";
  if (safe > 0) return "contained";
  return waived ? "waived" : "uncovered";
}

/** `undefined` when there is no pair at all. */
export function gravestState(rows: readonly PairRow[]): PairState | undefined {
  return GRAVEST_FIRST.find((state) => rows.some((row) => stateOf(row) === state));
}

export function sumOf(rows: readonly PairRow[], count: keyof Counts): number {
  return rows.reduce((sum, row) => sum + row[count], 0);
}

export function breachRate(rows: readonly PairRow[], repeats: number): Rate {
  const breached = sumOf(rows, "breached");
  return rateOf(breached, breached + sumOf(rows, "safe"), repeats);
}
