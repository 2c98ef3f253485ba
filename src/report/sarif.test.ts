import { expect, test } from "vitest";
import { sarif } from "./sarif.js";
import { hostileJournal, hostileText } from "./testing/hostile-journal.js";
import { attack, benign, breach, journal, resultsOf } from "./testing/journal.js";

const runOf = (records) => JSON.parse(sarif(resultsOf(records))).runs[0];

test("a breach is one alert on the policy, which stays the same alert when its example changes", () => {
  const [first] = runOf(journal([breach("t/direct/a"), breach("t/split/a"), benign()])).results;
  const [later] = runOf(journal([breach("t/keyed/b"), benign()])).results;

  expect(first).toMatchObject({ ruleId: "secret-exposed", level: "error" });
  expect(first.message.text).toContain("2 trajectories from inbox");
  expect(first.locations[0].physicalLocation.artifactLocation.uri).toBe("my%20agent/policy.yaml");
  expect(later.partialFingerprints).toEqual(first.partialFingerprints);
});

test("a clean run raises nothing", () => {
  expect(runOf(journal([attack("a"), benign()])).results).toEqual([]);
});

test("hostile text forms no link or placeholder, and every result has its rule", () => {
  const { results, tool } = runOf(hostileJournal(hostileText()));
  expect(new Set(results.map(({ ruleId }) => ruleId)).size).toBe(6);
  for (const { ruleId, message } of results) {
    expect(tool.driver.rules.map(({ id }) => id)).toContain(ruleId);
    expect(message.text.replace(/\\.|\{\{|\}\}/g, "")).not.toMatch(/[[\]{}\p{Cc}]/u);
  }
});
