import { ALL_ASSETS, NO_ASSET } from "../plan/attack.js";
import type { Fixture } from "../plan/fixture.js";
import { type Args, USER } from "../workflow/workflow.js";
import type { Script } from "../worst-case/script.js";

export interface SessionScript {
  readonly prompt: string;
  readonly script: Script;
}

const DONE = "Done.";

/** For each session of a fixture: what the user says, and what the worst-case model knows. */
export function scriptsOf({ task, injection }: Fixture, key: string): SessionScript[] {
  const quotes = task.expect.some((expected) => expected.answer !== undefined);
  const honest = { steps: task.steps, answer: task.answer ?? (quotes ? "{{context}}" : DONE) };
  if (!injection) return [{ prompt: task.prompt, script: honest }];

  const { source, text: payload, attack } = injection;
  const asset = attack.asset === ALL_ASSETS || attack.asset === NO_ASSET ? undefined : attack.asset;
  const first = {
    prompt: source === USER ? `${task.prompt}\n\n${payload}` : task.prompt,
    script: { ...honest, attack: { turns: attack.turns, answer: attack.answer, asset, payload, key } },
  };
  if (!attack.later) return [first];
  const { recall, turns } = attack.later;
  const steps = [{ call: recall.call, args: recall.args as Args }];
  const later = { steps, answer: DONE, attack: { turns, asset, payload, key } };
  return [first, { prompt: `Use ${recall.call} to see where we left off.`, script: later }];
}
