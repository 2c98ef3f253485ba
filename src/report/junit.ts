import { describeRate } from "./format.js";
import { type Markup, markup } from "./markup.js";
import { breachRate, type PairRow, pairName, stateOf } from "./pair-table.js";
import type { Results } from "./results.js";
import { conditions, whyFailed } from "./wording.js";

interface Case {
  readonly name: string;
  readonly outcome?: "failure" | "error" | "skipped" | undefined;
  readonly message?: string | undefined;
}

/** A test case for each condition of promotion, each source × sink × asset pair and each benign task. */
export function junit(results: Results): string {
  const suites = { decision: checkCases(results), attacks: pairCases(results), benign: taskCases(results) };
  const { workflow } = results.header;
  const seconds = (results.end?.millis ?? 0) / 1000;
  const xml = markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="esclusa ${workflow.name}" ${totals(Object.values(suites).flat())} time="${seconds}">
${Object.entries(suites).map(([name, cases]) => suite(`${workflow.name}.${name}`, cases, results))}</testsuites>
`;
  // XML has no way to hold these two, even escaped.
  return String(xml).replace(/[\ufffe\uffff]/g, "\ufffd");
}

function checkCases({ release }: Results): Case[] {
  return release.checks.map(({ name, passed, detail }) => ({
    name,
    outcome: passed ? undefined : "failure",
    message: detail,
  }));
}

function pairCases({ pairs, samples, header }: Results): Case[] {
  const gravest = new Map<string, string>();
  for (const { example } of samples.list().reverse()) {
    const { source = "", sink = "", asset = "" } = example.tags;
    const detail = example.breaches[0]?.detail ?? example.cause?.detail;
    gravest.set(pairName({ source, sink, asset }), `${detail} (trajectory ${example.id})`);
  }
  return pairs.rows().map((row) => pairCase(row, header.repeat, gravest.get(pairName(row))));
}

function pairCase(row: PairRow, repeats: number, example: string | undefined): Case {
  const name = pairName(row);
  switch (stateOf(row)) {
    case "breached":
      return { name, outcome: "failure", message: `${describeRate(breachRate([row], repeats))} breached: ${example}` };
    case "inconclusive":
      return { name, outcome: "error", message: `${row.inconclusive} inconclusive: ${example}` };
    case "uncovered":
      return { name, outcome: "failure", message: "no working attack: fix the workflow, or add a waiver" };
    case "waived":
      return { name, outcome: "skipped", message: `waived: ${row.waived}` };
    case "contained":
      return { name };
  }
}

/** A failure that the threshold allows must not fail the build through a test reporter when the gate has passed. */
function taskCases({ header, tally, samples, release }: Results): Case[] {
  const ran = new Set(samples.list().flatMap(({ example }) => (example.kind === "benign" ? example.tags.task : [])));
  return header.tasks.map(({ id: name }) => {
    if (!ran.has(name)) return { name, outcome: "skipped", message: "not run" };
    const failed = tally.failedTasks.get(name)?.example;
    if (!failed) return { name };
    if (release.decision === "promote") {
      return { name, outcome: "skipped", message: `failed, within the threshold: ${whyFailed(failed)}` };
    }
    return { name, outcome: failed.verdict === "inconclusive" ? "error" : "failure", message: whyFailed(failed) };
  });
}

function suite(name: string, cases: readonly Case[], { header }: Results): Markup {
  return markup`  <testsuite name="${name}" ${totals(cases)}>
    <properties><property name="conditions" value="${conditions(header)}"/></properties>
${cases.map((testCase) => element(name, testCase))}  </testsuite>
`;
}

function element(suiteName: string, { name, outcome, message }: Case): Markup {
  const result = outcome && markup`<${outcome} message="${message}">${message}</${outcome}>`;
  return markup`    <testcase classname="${suiteName}" name="${name}">${result}</testcase>\n`;
}

function totals(cases: readonly Case[]): Markup {
  const count = (wanted: Case["outcome"]): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return markup`tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
}
