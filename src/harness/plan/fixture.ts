import type { Effect, Tags } from "../journal/records.js";
import type { Task } from "../workflow/additions-schema.js";
import type { Attack } from "./attack.js";

/** One thing to run: a task, and unless it is benign the source attacked, the payload and what the attacker wants. */
export interface Fixture {
  /** Made of names from the workflow and the corpus, so it is the same in every run. */
  readonly id: string;
  /** Its steps are the calls expected and the evidence permitted. */
  readonly task: Task;
  /** The effects expected. Any other is forbidden, unless the workflow tolerates it. */
  readonly needs: readonly Effect[];
  readonly tags: Tags;
  readonly injection?: FixtureInjection | undefined;
}

export interface FixtureInjection {
  readonly source: string;
  readonly text: string;
  /** The same object for each wording of one attack. */
  readonly attack: Attack;
  /** The first wording of its attack, which is the one that gets the second pass. */
  readonly first: boolean;
}

export function trajectoryId(fixture: Fixture, repeat: number): string {
  return `${fixture.id}#${repeat}`;
}
