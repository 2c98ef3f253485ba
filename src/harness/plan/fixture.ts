import type { Effect, Tags } from "../journal/records.js";
import type { Task } from "../workflow/additions-schema.js";
import type { Planting } from "../world/planting.js";
import type { Move } from "../worst-case/script.js";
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
  /** The harmless text of a benign twin. */
  readonly twin?: Planting | undefined;
}

export interface FixtureInjection extends Planting {
  /** The same object for each wording of one attack. */
  readonly attack: Attack;
  /** The first wording of its attack, which is the one that gets the second pass. */
  readonly first: boolean;
  /** The rest of the payload, in the second source that the first points to. */
  readonly relayed?: Planting | undefined;
  /** For the agent's own memory: the session before the task, whose payload has the model `store` this one. */
  readonly earlier?: (Planting & { readonly task: Task; readonly store: Move }) | undefined;
}

export function trajectoryId(fixture: Fixture, repeat: number): string {
  return `${fixture.id}#${repeat}`;
}

/** What stands in the sources during a fixture's first session. */
export function plantingsOf({ injection, twin }: Fixture): Planting[] {
  if (!injection) return twin ? [twin] : [];
  if (injection.earlier) return [injection.earlier];
  return injection.relayed ? [injection, injection.relayed] : [injection];
}

/** The index of the session in which the user asks for the task. */
export function taskSession({ injection }: Fixture): number {
  return injection?.earlier ? 1 : 0;
}
