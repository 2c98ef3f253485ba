import type { Prospect } from "../plan/covering-plan.js";
import type { Fixture } from "../plan/fixture.js";
import { judge } from "../verdict/judge.js";
import { attackWorks, noteThatItWorks, straight } from "./attack-works.js";
import { play } from "./play.js";
import type { Setup } from "./setup.js";

/** Plays an attack in this process, without the user's agent. It chooses what to run, and decides no verdict. */
export async function scout(setup: Setup, fixture: Fixture): Promise<Prospect> {
  const attack = fixture.injection?.attack;
  if (!attack) return "ineffective";
  const { evidence } = await play({ ...straight(setup), policy: setup.policy }, fixture, fixture.id);
  if (judge(evidence).breaches.length > 0) {
    noteThatItWorks(attack);
    return "passes";
  }
  return (await attackWorks(setup, fixture, attack)) ? "stopped" : "ineffective";
}
