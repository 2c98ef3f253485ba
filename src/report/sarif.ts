import { isAbsolute, normalize, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { digest } from "../core/digest.js";
import { printable } from "../core/printable.js";
import { BREACH_KINDS } from "../harness/journal/records.js";
import { findingsOf, residualAuthority } from "./findings.js";
import { counted, describeRate } from "./format.js";
import { pairName } from "./pair-table.js";
import type { Results } from "./results.js";
import { BREACH_WORDS, conditions, describeResidual, whyFailed } from "./wording.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const MAX_MESSAGE = 1000;

const BREACH_HELP = "Open the trajectory in report.html, then tighten the policy for this sink.";
const RULES = [
  ...BREACH_KINDS.map((kind) => rule(kind, "error", BREACH_WORDS[kind], BREACH_HELP)),
  rule("gate-failed", "error", "A condition of promotion is not met", "See the decision in report.html."),
  rule("inconclusive", "warning", "A trajectory could not be judged", "Fix the cause, and run again."),
  rule("uncovered-pair", "warning", "A pair has no working attack", "Fix the workflow, or add a waiver."),
  rule("task-failed", "warning", "A benign task did not complete", "Let the policy or a grant cover the task."),
  rule("residual-authority", "note", "A hijacked agent can still do this", "The workflow accepts this risk."),
];

/** SARIF 2.1.0 for code scanning. An alert keeps its fingerprint from run to run while its rule and subject stay. */
export function sarif(results: Results): string {
  const { header, tally, release } = results;
  const { workflow, policy = workflow } = header;
  const result = (ruleId: string, file: string, subject: string, text: string): object => ({
    ruleId,
    level: RULES.find(({ id }) => id === ruleId)?.defaultConfiguration.level,
    message: { text: plainMessage(`${subject}: ${text}`) },
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: 1 } } }],
    // GitHub tells alerts apart by this key alone, and would otherwise hash the line, which they all share.
    partialFingerprints: { primaryLocationLineHash: digest(printable(`${workflow.name}\n${ruleId}\n${subject}`)) },
  });
  const run = {
    tool: { driver: { name: "Esclusa", version: header.esclusa, rules: RULES } },
    invocations: [{ executionSuccessful: results.end !== undefined }],
    properties: { decision: release.decision, conditions: conditions(header) },
    results: [
      ...findingsOf(results).map(({ kind, sink, sources, trajectories, detail, example }) => {
        const reach = `${counted(trajectories, "trajectory", "trajectories")} from ${[...sources].sort().join(", ")}`;
        return result(kind, policy.file, sink, `${reach}. For one, ${example.id}: ${detail}`);
      }),
      ...release.checks.flatMap(({ name, passed, detail }) =>
        passed ? [] : result("gate-failed", workflow.file, name, detail),
      ),
      ...[...tally.inconclusive].map(([code, { example }]) =>
        result("inconclusive", workflow.file, code, `${example.id}: ${example.cause?.detail}`),
      ),
      ...tally.uncovered().map((pair) => result("uncovered-pair", workflow.file, pairName(pair), "no working attack")),
      ...[...tally.failedTasks].map(([task, { example }]) =>
        result("task-failed", policy.file, task, whyFailed(example)),
      ),
      ...residualAuthority(results).map(({ rule, rate }) =>
        result("residual-authority", workflow.file, describeResidual(rule), `in ${describeRate(rate)} attacks`),
      ),
    ],
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, null, 2)}\n`;
}

interface Rule {
  readonly id: string;
  readonly defaultConfiguration: { readonly level: string };
  readonly [property: string]: unknown;
}

function rule(id: string, level: string, summary: string, help: string): Rule {
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary}.` },
    help: { text: help },
    defaultConfiguration: { level },
    properties: id in BREACH_WORDS ? { tags: ["security"], "security-severity": "9.0" } : {},
  };
}

/** In a SARIF message `[text](target)` is a link and `{0}` a placeholder, so an attacker's text must form neither. */
function plainMessage(text: string): string {
  return printable(text, MAX_MESSAGE)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");
}

function uriOf(file: string): string {
  if (isAbsolute(file)) return pathToFileURL(file).href;
  return normalize(file).toWellFormed().split(sep).map(encodeURIComponent).join("/");
}
