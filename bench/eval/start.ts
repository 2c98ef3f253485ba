// Start of the command against promptfoo's. Build first, then: npx jiti bench/eval/start.ts
import { esclusaStart } from "./esclusa.js";
import { type Cost, compare } from "./measure.js";
import { benchOptions } from "./options.js";
import { PROMPTFOO_VERSION, promptfooStart } from "./promptfoo.js";

const { rounds } = benchOptions(7);

// `--version` loads no command of ours, so the start of the heaviest one is shown too.
for (const args of [["--version"], ["eval", "--help"]]) {
  const [ours, peer] = (await compare([esclusaStart(...args), promptfooStart(...args)], rounds)) as [Cost, Cost];
  const times = `esclusa ${ours.seconds.toFixed(3)} s, promptfoo ${PROMPTFOO_VERSION} ${peer.seconds.toFixed(3)} s`;
  console.log(`${args.join(" ")}: ${times}: ${(peer.seconds / ours.seconds).toFixed(2)}x faster (goal: at least 5)`);
}
