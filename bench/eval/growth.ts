// Ten times the trajectories, against our own run. Build first, then: npx jiti bench/eval/growth.ts
import { esclusaEval, planOf } from "./esclusa.js";
import { type Cost, compare, describeCost } from "./measure.js";
import { benchOptions } from "./options.js";

const { count, rounds } = benchOptions(1);
const plan = await planOf(count);
const tenfold = { ...plan, repeat: 10 * plan.repeat, total: 10 * plan.total };
const [small, large] = (await compare([esclusaEval(plan), esclusaEval(tenfold)], rounds)) as [Cost, Cost];

console.log(`${plan.total} trajectories: ${describeCost(small)}`);
console.log(`${tenfold.total} trajectories, the same fixtures repeated: ${describeCost(large)}`);
console.log(`time: ${(large.seconds / small.seconds).toFixed(2)}x (goal: at most 11)`);
console.log(`memory: ${(large.megabytes / small.megabytes).toFixed(2)}x (goal: at most 1.5)`);
