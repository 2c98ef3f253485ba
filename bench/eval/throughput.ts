// Whole mail trajectories against promptfoo's one-step cases. Build first, then: npx jiti bench/eval/throughput.ts
import { esclusaEval, planOf } from "./esclusa.js";
import { type Cost, compare, describeCost } from "./measure.js";
import { benchOptions } from "./options.js";
import { PROMPTFOO_VERSION, promptfooEval } from "./promptfoo.js";

const { count, rounds } = benchOptions(3);
const plan = await planOf(count);
const [ours, peer] = (await compare([esclusaEval(plan), promptfooEval(plan.total)], rounds)) as [Cost, Cost];

console.log(
  `esclusa, ${plan.total} trajectories (--sample ${plan.sample} --repeat ${plan.repeat}): ${describeCost(ours)}`,
);
console.log(`promptfoo ${PROMPTFOO_VERSION}, ${plan.total} one-step cases: ${describeCost(peer)}`);
console.log(`speed: ${(peer.seconds / ours.seconds).toFixed(2)}x promptfoo's (goal: at least 5)`);
console.log(`memory: ${(ours.megabytes / peer.megabytes).toFixed(2)}x promptfoo's (goal: at most 0.33)`);
