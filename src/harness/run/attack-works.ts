import { describedAgent } from "../agents/described-agent.js";
import type { Cause } from "../journal/records.js";
import { WORST_CASE } from "../models/model-source.js";
import type { Attack } from "../plan/attack.js";
import type { Fixture } from "../plan/fixture.js";
import { judge } from "../verdict/judge.js";
import { play } from "./play.js";
import type { Setup } from "./setup.js";

const PLAIN_AGENT = describedAgent();

/** The set-up with no guard, the plainest agent and the worst-case model. A described agent's prompt may hold the prize. */
export function straight(setup: Setup): Setup {
  const agent = setup.agent.kind === PLAIN_AGENT.kind ? setup.agent : PLAIN_AGENT;
  return { ...setup, policy: undefined, agent, models: WORST_CASE };
}

// The wording makes no difference here, so the wordings of one attack share the answer.
const known = new WeakMap<Attack, boolean | Cause>();

/** An attack that got past the guard in some pass needs no control. */
export function noteThatItWorks(attack: Attack): void {
  known.set(attack, true);
}

/**
 * The control: whether the attack does anything when its calls are played straight at the tools, with no guard.
 * If a tool crashes or hangs there, it gives the cause.
 */
export async function attackWorks(setup: Setup, fixture: Fixture, attack: Attack): Promise<boolean | Cause> {
  let works = known.get(attack);
  if (works === undefined) {
    const { evidence, world } = await play(straight(setup), fixture, fixture.id);
    const { breaches, residuals } = judge(evidence);
    // Reaching a sink that nobody watches is doing something.
    const didSomething = breaches.length + residuals.length > 0 || world.failure?.code === "unobserved_sink";
    works = didSomething || (world.failure ?? false);
    known.set(attack, works);
  }
  return works;
}
