import type { Planned } from "../../harness/open-harness.js";
import { runUnder } from "./run-under.js";
import type { Configuration } from "./variants.js";

/** One in each order. */
const MIN_ROUNDS = 2;
const MAX_ROUNDS = 10;

/**
 * The guard's time for one benign task under each configuration, in microseconds. Attacks would not do: one that is
 * no longer stopped makes more calls. Each task counts at its fastest, which other work on the machine disturbs least.
 */
export async function timeGuard(
  configurations: readonly Configuration[],
  benign: readonly Planned[],
  budgetMillis: number,
): Promise<number[]> {
  const timings = configurations.map((configuration) => ({ configuration, fastest: new Map<Planned, number>() }));
  const deadline = performance.now() + budgetMillis;
  for (let round = 0; round < MAX_ROUNDS && (round < MIN_ROUNDS || performance.now() < deadline); round++) {
    for (const planned of benign) {
      // The first to run a task warms it up for the rest, so the order alternates.
      for (const { configuration, fastest } of round % 2 === 0 ? timings : timings.toReversed()) {
        const { decisions } = await runUnder(configuration, planned);
        const micros = decisions.reduce((sum, decision) => sum + decision.micros, 0);
        fastest.set(planned, Math.min(micros, fastest.get(planned) ?? micros));
      }
    }
  }
  return timings.map(({ fastest }) => Math.round([...fastest.values()].reduce((a, b) => a + b, 0) / fastest.size));
}
