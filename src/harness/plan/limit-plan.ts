import { InputError } from "../../core/errors.js";
import type { Fixture } from "./fixture.js";

export const MAX_FIXTURES = 2_000_000;
export const MAX_TRAJECTORIES = 10_000_000;

/** The plan grows with the product of tasks, sources, sinks, assets and wordings, so it is cut off as it is walked. */
export function* limitFixtures(
  fixtures: Iterable<Fixture>,
  file: string,
  max: number = MAX_FIXTURES,
): Generator<Fixture> {
  let count = 0;
  for (const fixture of fixtures) {
    if (++count > max) {
      const fix = "split the workflow by task, or name fewer assets or wordings";
      throw new InputError("plan_too_large", { file }, `the workflow gives over ${max} fixtures`, fix);
    }
    yield fixture;
  }
}

export function limitTrajectories(total: number, file: string): void {
  if (total <= MAX_TRAJECTORIES) return;
  const cause = `the run would have ${total} trajectories, and the limit is ${MAX_TRAJECTORIES}`;
  throw new InputError("plan_too_large", { file }, cause, "lower --repeat, or run a part with --sample or --slice");
}
