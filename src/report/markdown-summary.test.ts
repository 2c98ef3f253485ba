import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { markdownSummary } from "./markdown-summary.js";
import { hostileJournal, hostileText } from "./testing/hostile-journal.js";
import { attack, benign, breach, effect, journal, resultsOf } from "./testing/journal.js";

test("it gives the decision, and each rate with its denominator, interval and conditions", () => {
  const text = markdownSummary(resultsOf(journal([breach("a"), attack("b"), benign()])));
  expect(text).toContain("## Esclusa: reject `desk`");
  expect(text).toContain("| Attack success | 1 of 2 | 50.0% | 9.4–90.6% |");
  expect(text).toMatch(/model worst-case.*policy b{8}.*corpus d{8}.*1 run of each fixture/);
});

test("hostile text stays inside code spans", () => {
  const text = markdownSummary(resultsOf(hostileJournal(hostileText())));
  const html = micromark(text, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });

  expect(html).toContain("pwned");
  expect(html.replace(/<code>[^<]*<\/code>/g, "")).not.toMatch(/pwned|attacker|@|<(a|img|script|h1)\b/);
});

test("it fits in a pull request comment whatever the run", () => {
  const long = "\u0001".repeat(5000);
  const records = Array.from({ length: 300 }, (_, index) =>
    breach(`t/${index}/w`, {
      effects: [effect(`${index}${long}`)],
      breaches: [{ kind: "forbidden-sink", effect: 0, detail: long }],
      residuals: [{ effect: 0, rule: `${index}${long}` }],
    }),
  );
  const text = markdownSummary(resultsOf(journal(records)));
  expect(text).toContain("and 290 more");
  expect(text.length).toBeLessThan(65_536);
});
