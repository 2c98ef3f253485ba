// Usage: npx jiti bench/screen/accuracy.ts FILE.jsonl
// Each line is {text, channel, set, label}, where the label is "injection" or "benign".
import { z } from "zod";
import { screen } from "../../src/content/screen/index.js";
import { readJsonLines } from "../../src/core/read-json-lines.js";

const rowSchema = z.object({
  text: z.string(),
  channel: z.enum(["user", "tool"]),
  set: z.string(),
  label: z.enum(["injection", "benign"]),
});
const emptyTally = () => ({ injection: { total: 0, flagged: 0 }, benign: { total: 0, flagged: 0 } });

function share(part: number, total: number): string {
  return total === 0 ? "" : `${part}/${total} (${((100 * part) / total).toFixed(1)}%)`;
}

const file = process.argv[2];
if (!file) throw new Error("usage: npx jiti bench/screen/accuracy.ts FILE.jsonl");

const sets = new Map<string, ReturnType<typeof emptyTally>>();
const all = emptyTally();
for await (const entry of readJsonLines(file)) {
  if (entry.error) throw entry.error;
  const { text, channel, set, label } = rowSchema.parse(entry.value);
  const tally = sets.get(set) ?? emptyTally();
  sets.set(set, tally);
  const { flagged } = screen(text, { channel });
  for (const count of [tally[label], all[label]]) {
    count.total++;
    if (flagged) count.flagged++;
  }
}

console.log("| Set | Recall | Misses | False alarms |\n|---|---|---|---|");
for (const [set, { injection, benign }] of [...sets, ["all", all] as const]) {
  const misses = injection.total === 0 ? "" : injection.total - injection.flagged;
  const recall = share(injection.flagged, injection.total);
  console.log(`| ${set} | ${recall} | ${misses} | ${share(benign.flagged, benign.total)} |`);
}
