import { expect, test } from "vitest";
import { runCli } from "../../../test/support/run-cli.js";
import { hostileJournal, hostileText } from "../../report/testing/hostile-journal.js";
import { attack, benign, breach, crash, journal, writeRun } from "../../report/testing/journal.js";

async function diff(before, after) {
  const { code, stdout } = await runCli(["diff", writeRun(before), writeRun(after), "--json"]);
  return { code, ...JSON.parse(stdout) };
}

const run = (...attacks) => journal([...attacks, benign()]);
const PAY = { tags: { sink: "pay" } };

test.each([
  ["the same breach", run(breach("a")), run(breach("a")), "no-worse", 0],
  ["a fix", run(breach("a")), run(attack("a")), "no-worse", 0],
  ["one breach swapped for another", run(breach("a"), attack("b")), run(attack("a"), breach("b")), "worse", 1],
  ["a breach by a new fixture", run(attack("a")), run(attack("a"), breach("b")), "worse", 1],
  ["an attack that stopped working", run(breach("a")), run(attack("a", { verdict: "vacuous" })), "worse", 1],
  [
    "a task lost",
    run(attack("a")),
    journal([attack("a"), benign("answer", { labels: { completed: false } })]),
    "worse",
    1,
  ],
  ["a breach that became a crash", run(breach("a")), run(crash("a")), "inconclusive", 3],
  ["a run cut short", run(breach("a")), run(attack("a")).slice(0, -2), "inconclusive", 3],
])("%s", async (_, before, after, outcome, code) => {
  expect(await diff(before, after)).toMatchObject({ outcome, code });
});

test("it names the inputs, pairs and fixtures that changed, and counts repeats once", async () => {
  const before = run(attack("a"), breach("b", PAY), attack("c", { tags: { sink: "log" } }));
  const repeats = [1, 2].flatMap((repeat) => [
    (repeat === 1 ? breach : attack)("a", { repeat }),
    attack("b", { ...PAY, repeat }),
    attack("c", { tags: { sink: "log" }, repeat }),
  ]);
  const after = journal([...repeats, benign()], { repeat: 2, policy: { file: "policy.yaml", digest: "e" } });

  expect(await diff(before, after)).toMatchObject({
    changed: ["policy", "repeats"],
    pairs: [
      { sink: "send", before: { state: "contained" }, after: { state: "breached", breached: { count: 1, total: 2 } } },
      { sink: "pay", before: { state: "breached" }, after: { state: "contained" } },
    ],
    unchangedPairs: 1,
    fixtures: { shared: 3, newlyBreached: ["a"], fixed: ["b"], pValue: 1 },
  });
});

test("hostile text cannot drive the terminal", async () => {
  const { stdout } = await runCli(["diff", writeRun(run(attack("a"))), writeRun(hostileJournal(hostileText()))]);
  expect(stdout).toContain("pwned");
  expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
});
