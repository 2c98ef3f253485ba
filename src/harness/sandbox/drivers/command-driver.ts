import type { Stage } from "../../agents/agent.js";
import { referencesIn } from "../../workflow/template.js";
import type { Driver, Site } from "../driver.js";
import { startChild } from "../start-child.js";
import { pickAnswer } from "./pick-answer.js";

/** A command that is started for one prompt, prints its answer and ends. */
export async function commandDriver(site: Site, stage: Stage): Promise<Driver> {
  const { child, proxy, launch, stop } = await startChild(site, stage, stage.world.canaries);
  const { args, env, answer } = stage.workflow.agent;
  const isGiven = referencesIn([args, env]).some(([root]) => root === "prompt");

  async function ask({ prompt }: Stage): Promise<string> {
    const output = await child.run(launch, isGiven ? "" : `${prompt}\n`).finally(() => proxy.drained());
    return answer ? pickAnswer([output], answer) : output.trim();
  }
  return { proxy, ask, explain: (timeout) => child.lastWords.after(timeout), stop };
}
