import { InputError } from "../../core/errors.js";
import { sinkTools, type Workflow } from "../workflow/workflow.js";
import { entrancesOf } from "./entrances.js";
import type { Fixture } from "./fixture.js";

const MAX_COMBINATIONS = 100_000;
const MAX_FIXTURES = 2_000_000;
const MAX_TRAJECTORIES = 10_000_000;

/** Each combination gives about ten fixtures. Multiplying refuses at once a plan that takes a minute to count. */
export function limitCombinations(workflow: Workflow): void {
  const entrances = entrancesOf(workflow).length;
  // The answer is a sink too, and some attacks need no asset.
  const [sinks, assets] = [sinkTools(workflow).length + 1, Object.keys(workflow.assets).length + 1];
  if (entrances * sinks * assets <= MAX_COMBINATIONS) return;
  const cause = `the sources that the tasks read, times the sinks, times the assets, are over ${MAX_COMBINATIONS}`;
  const fix = "split the workflow by task, or let one asset stand for those that are protected alike";
  throw new InputError("plan_too_large", { file: workflow.file }, cause, fix);
}

/** Arguments and wordings multiply the plan further, so it is also cut off as it is walked. */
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
