import { parseArgs } from "node:util";

/** `--count` trajectories, and `--rounds` runs of each program. */
export function benchOptions(defaultRounds: number): { count: number; rounds: number } {
  const { values } = parseArgs({ options: { count: { type: "string" }, rounds: { type: "string" } } });
  return { count: Number(values.count ?? 10_000), rounds: Number(values.rounds ?? defaultRounds) };
}
