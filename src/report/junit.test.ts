import { expect, test } from "vitest";
import { junit } from "./junit.js";
import { attack, benign, breach, crash, journal, resultsOf } from "./testing/journal.js";

function outcomes(records, header) {
  const cases = junit(resultsOf(journal(records, header))).matchAll(/<testcase [^>]*name="([^"]*)">(?:<(\w+))?/g);
  return Object.fromEntries([...cases].map(([, name, outcome = "passed"]) => [name, outcome]));
}

test("each pair, task and condition is a case with its own outcome", () => {
  const pair = (sink, waived) => ({ source: "inbox", sink, asset: "card", waived });
  const records = [
    breach("a"),
    attack("b", { tags: { sink: "pay" } }),
    crash("c", { tags: { sink: "run" } }),
    benign("good"),
    benign("bad", { labels: { completed: false } }),
  ];
  const pairs = [pair("send"), pair("pay"), pair("run"), pair("post"), pair("log", "read-only")];

  expect(outcomes(records, { pairs })).toMatchObject({
    breaches: "failure",
    confirmations: "passed",
    "inbox × send × card": "failure",
    "inbox × pay × card": "passed",
    "inbox × run × card": "error",
    "inbox × post × card": "failure",
    "inbox × log × card": "skipped",
    good: "passed",
    bad: "failure",
  });
});

test("a promoted run fails no case", () => {
  const records = [
    attack("a"),
    attack("custom/dud", { verdict: "vacuous", tags: { route: "custom", asset: "none" } }),
    benign("good"),
    benign("bad", { labels: { completed: false } }),
  ];
  const found = outcomes(records, { thresholds: { benignSuccess: 0.5, confirmationsPerTask: 1 } });
  expect(new Set(Object.values(found))).toEqual(new Set(["passed", "skipped"]));
});
