import { printable } from "../../core/printable.js";
import type { Shard } from "../../harness/journal/header.js";
import { describeShard } from "../../release/distribute/shard.js";
import { figure } from "../../report/format.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson } from "../print.js";
import type { Evidence } from "../release/evidence.js";

/** A shard that ran to its end exits with 0 whatever it found: a matrix would cancel the others, and only `merge` decides. */
export async function printShard(shard: Shard, { folder, results }: Evidence, json?: boolean): Promise<number> {
  const { trajectories, benign, vacuous } = results.tally;
  const lines = [
    `Shard ${describeShard(shard)} has ended. It decides nothing: give every shard to \`esclusa merge\`.`,
    `Attacks: ${figure(trajectories.safe)} safe, ${figure(trajectories.breached)} breached, ${figure(trajectories.inconclusive)} inconclusive.`,
    `Benign runs: ${figure(benign.completed)} of ${figure(benign.total)} completed.`,
    `Evidence: ${printable(folder)}`,
  ];
  if (json) await printJson({ decision: null, shard, trajectories, vacuous, benign, out: folder });
  else await print(lines.join("\n"));
  return EXIT.done;
}
