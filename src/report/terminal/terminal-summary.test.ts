import { expect, test } from "vitest";
import { hostileJournal, hostileText } from "../testing/hostile-journal.js";
import { attack, benign, breach, journal, resultsOf } from "../testing/journal.js";
import { terminalSummary } from "./terminal-summary.js";

const summarise = (records) => terminalSummary(resultsOf(records), (_, text) => text);

test("a rate comes with its denominator, its interval and what it was measured under", () => {
  const text = summarise(journal([breach("a"), attack("b"), benign()]));
  expect(text).toMatch(/^ REJECT {2}desk/);
  expect(text).toMatch(/1 of 2 +50\.0% +9\.4–90\.6% +attack success/);
  expect(text).toMatch(/model worst-case.*policy b{8}.*corpus d{8}.*1 run of each fixture$/);
});

test("hostile text cannot drive the terminal or forge a line", () => {
  const text = summarise(hostileJournal(hostileText()));
  expect(text).toContain("pwned");
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  expect(text).not.toMatch(/^# Heading/m);
});
