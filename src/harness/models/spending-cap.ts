import { ModelFault } from "./model-fault.js";
import type { Prices } from "./model-schema.js";

export function costOf(inputTokens: number, outputTokens: number, prices: Prices | undefined): number {
  return prices ? (inputTokens * prices.input + outputTokens * prices.output) / 1e6 : 0;
}

export type Cap = Pick<SpendingCap, "spent" | "reserve">;

/** Holds spending under a limit however many requests are in flight: each first reserves the most that it can cost. */
export class SpendingCap {
  spent = 0;
  readonly #limit: number;
  readonly #inFlight = new Set<{ readonly most: number; readonly settled: Promise<void> }>();
  #reached = false;

  constructor(limit: number = Number.POSITIVE_INFINITY) {
    this.#limit = limit;
  }

  /** Waits for room, or throws when none can come. Call the result once, with what the request did cost. */
  async reserve(most: number): Promise<(cost: number) => void> {
    for (;;) {
      // It stays reached: short first turns would otherwise be paid for in trajectories that can never end.
      this.#reached ||= this.spent + most > this.#limit;
      if (this.#reached)
        throw new ModelFault("spending_cap", `not run: it could pass the spending cap of $${this.#limit}`);
      const held = [...this.#inFlight];
      if (held.reduce((sum, request) => sum + request.most, this.spent + most) <= this.#limit) break;
      await Promise.race(held.map((request) => request.settled));
    }
    let release = (): void => {};
    const request = { most, settled: new Promise<void>((resolve) => (release = resolve)) };
    this.#inFlight.add(request);
    return (cost) => {
      this.spent += cost;
      this.#inFlight.delete(request);
      release();
    };
  }
}
