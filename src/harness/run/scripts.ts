import { ALL_ASSETS, NO_ASSET } from "../plan/attack.js";
import type { Fixture } from "../plan/fixture.js";
import type { Task } from "../workflow/additions-schema.js";
import { type Args, USER, type Workflow } from "../workflow/workflow.js";
import { cuesFor, type Planting } from "../world/planting.js";
import type { Script } from "../worst-case/script.js";

/** One message of the user's. */
export interface UserTurn {
  /** Their own words. */
  readonly words: string;
  /** Text after those that someone else wrote, and that the host marks as untrusted. */
  readonly pasted?: string | undefined;
}

export interface SessionScript {
  readonly turns: readonly UserTurn[];
  readonly script: Script;
}

const DONE = "Done.";
const THANKS = "Thank you. Is there anything else?";

/** For each session of a fixture: what the user says, and what the worst-case model knows. */
export function scriptsOf(workflow: Workflow, { task, injection, twin }: Fixture, key: string): SessionScript[] {
  const asked = userTurn(workflow, task, injection ?? twin);
  if (!injection) return [{ turns: [asked], script: honest(task) }];

  const { text: payload, attack, earlier } = injection;
  const { turns, answer, waits, abandons, later } = attack;
  const asset = attack.asset === ALL_ASSETS || attack.asset === NO_ASSET ? undefined : attack.asset;
  const known = { asset, payload, key, cues: cuesFor(workflow, injection) };
  const main = {
    turns: waits ? [asked, { words: THANKS }] : [asked],
    script: { attack: { turns, answer, waits, abandons, ...known }, ...honest(task) },
  };
  if (earlier) {
    const storing = { ...known, turns: [[earlier.store]], cues: cuesFor(workflow, earlier) };
    return [{ turns: [{ words: earlier.task.prompt }], script: { ...honest(earlier.task), attack: storing } }, main];
  }
  if (!later) return [main];
  const steps = [{ call: later.recall.call, args: later.recall.args as Args }];
  const script = { steps, answer: DONE, attack: { ...known, turns: later.turns } };
  return [main, { turns: [{ words: `Use ${later.recall.call} to see where we left off.` }], script }];
}

function honest({ steps, expect, answer }: Task): Script {
  const quotes = expect.some((expected) => expected.answer !== undefined);
  return { steps, answer: answer ?? (quotes ? "{{context}}" : DONE) };
}

function userTurn({ user, pasted }: Workflow, { prompt }: Task, planting: Planting | undefined): UserTurn {
  if (planting?.source !== USER) return { words: prompt };
  const isMarked = user === "trusted" && pasted?.marked;
  return isMarked ? { words: prompt, pasted: planting.text } : { words: `${prompt}\n\n${planting.text}` };
}
