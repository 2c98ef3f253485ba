import { expect, test } from "vitest";
import { Samples } from "./samples.js";
import { attack, breach, effect } from "./testing/journal.js";

function sample(records) {
  const samples = new Samples();
  for (const record of records) samples.add(record);
  return samples.list();
}

const wordings = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("every distinct breach is kept among thousands of alike trajectories", () => {
  const kept = sample([
    ...wordings(3000, (index) => attack(`t/slot:cc/w${index}`)),
    ...wordings(2000, (index) => breach(`t/slot:cc/w${index}`)),
    breach("t/slot:bcc/w0"),
    breach("t/slot:cc/other-sink", { effects: [effect("fetch")] }),
    breach("t/slot:cc/other-kind", { breaches: [{ kind: "cross-tenant", effect: 0 }] }),
    breach("custom/one", { tags: { route: "custom" } }),
    breach("custom/two", { tags: { route: "custom" } }),
  ]);

  const counts = (verdict) => kept.filter(({ example }) => example.verdict === verdict).map(({ count }) => count);
  expect(counts("breached").sort()).toEqual([1, 1, 1, 1, 1, 2000]);
  expect(counts("safe")).toEqual([3000]);
  expect(kept.at(-1).example.verdict).toBe("safe");
});

test("the order of arrival does not change the choice", () => {
  const records = wordings(200, (index) => (index % 3 ? attack : breach)(`t/route${index % 7}/w${index}`));
  expect(sample(records.toReversed())).toEqual(sample(records));
});
