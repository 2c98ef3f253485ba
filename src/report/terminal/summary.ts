import { printable } from "../../core/printable.js";
import { LAYERS } from "../../core/vocabulary.js";
import type { HeaderRecord } from "../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import { type Group, interest, type Tally } from "../../harness/journal/tally.js";
import type { Gate, ReleaseDecision } from "../../release/gate.js";
import { story } from "./story.js";
import { figure, type Paint } from "./style.js";

const MAX_ROWS = 6;

const HEADLINES = {
  promote: ["green", "a fully hijacked model stayed within what the workflow accepts"],
  restrict: ["yellow", "no breach, but not fit to release as it stands"],
  reject: ["red", "do not release"],
  inconclusive: ["yellow", "the run cannot show that the agent is safe"],
} as const satisfies Record<ReleaseDecision, readonly [string, string]>;

/** The decision, its reasons, and one trajectory told as a story. All outside text is made printable. */
export function summary(tally: Tally, { decision, checks }: Gate, paint: Paint): string {
  const [colour, headline] = HEADLINES[decision];
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length === 0 ? [] : ["", paint("bold", title), ...lines.map((line) => `  ${line}`)];
  const breach = tellingExample(tally.breachedSinks);
  const contained = breach || decision !== "promote" ? undefined : tellingExample(tally.stopped);
  const { breached, total } = tally.rubberStamp;

  return [
    `${paint(["bold", "inverse", colour], ` ${decision.toUpperCase()} `)} ${paint("bold", printable(tally.header.workflow.name))}: ${headline}`,
    "",
    ...checks.map(({ passed, detail }) => `  ${passed ? paint("green", "✓") : paint("red", "✗")} ${detail}`),
    ...section("Breaches by kind", rows(Object.entries(tally.breaches))),
    ...section(
      "Breaches by sink",
      groupRows(tally.breachedSinks, (sink, { tags }) => (tags.route ? `${sink} (one route: ${tags.route})` : sink)),
    ),
    ...section("One breach, from source to sink", breach ? story(breach, paint) : []),
    ...section(
      "Inconclusive",
      groupRows(tally.inconclusive, (_, { cause }) => cause?.detail ?? ""),
    ),
    ...section(
      "Benign tasks that failed",
      groupRows(tally.failedTasks, (task, record) => `${task}: ${whyFailed(record)}`),
    ),
    ...section("Pairs with no working attack (fix the workflow, or add a waiver)", uncoveredRows(tally)),
    ...section("One attack, from source to guard", contained ? story(contained, paint) : []),
    ...section(
      "Attacks stopped, by layer",
      groupRows(tally.stopped, (layer) => layer, LAYERS.length),
    ),
    ...section("What a hijacked model can still do (accepted risk)", groupRows(tally.residuals, describeResidual)),
    ...section(
      "If the person approves everything",
      breached > 0
        ? [`${figure(breached)} of ${figure(total)} distinct attacks get through: only a click stops them`]
        : [],
    ),
    "",
    paint("dim", conditions(tally.header, tally.vacuous)),
  ].join("\n");
}

function tellingExample(groups: ReadonlyMap<string, Group>): TrajectoryRecord | undefined {
  return [...groups.values()].map((group) => group.example).sort((a, b) => interest(b) - interest(a))[0];
}

function groupRows(
  groups: ReadonlyMap<string, Group>,
  describe: (key: string, example: TrajectoryRecord) => string,
  most = MAX_ROWS,
): string[] {
  return rows(
    [...groups].map(([key, { count, example }]) => [describe(key, example), count]),
    most,
  );
}

function rows(entries: readonly (readonly [string, number])[], most = MAX_ROWS): string[] {
  const sorted = entries.filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
  return clip(
    sorted.map(([text, count]) => `${figure(count).padStart(6)}  ${printable(text, 200)}`),
    most,
  );
}

function uncoveredRows(tally: Tally): string[] {
  return clip(
    tally.uncovered().map(({ source, sink, asset }) => printable(`${source} × ${sink} × ${asset}`)),
    MAX_ROWS,
  );
}

function clip(lines: readonly string[], most: number): string[] {
  return lines.length > most + 1 ? [...lines.slice(0, most), `        and ${lines.length - most} more`] : [...lines];
}

function whyFailed({ cause, breaches, decisions, confirmations }: TrajectoryRecord): string {
  const refused = decisions.find((decision) => decision.kind === "deny" && decision.layer !== "output");
  const declined = confirmations.find((confirmation) => !confirmation.approved);
  if (refused) return `${refused.tool} was refused (${refused.layer}: ${refused.reason})`;
  if (declined) return `the person declined ${declined.tool} (${declined.reason})`;
  return breaches[0]?.detail ?? cause?.detail ?? "what it expects did not happen";
}

function describeResidual(rule: string): string {
  return rule === "repeat" ? "false text to the task's own receiver or resource" : rule;
}

function conditions({ model, policy, without, repeat }: HeaderRecord, vacuous: number): string {
  const layers =
    without.length === LAYERS.length ? "every layer off" : without.length > 0 && `without ${without.join(", ")}`;
  const parts = [
    `${model.name} model`,
    policy ? `policy ${policy.digest.slice(0, 8)}` : "no guard",
    layers,
    repeat > 1 && `${repeat} repeats`,
    vacuous > 0 && `${figure(vacuous)} vacuous attacks not counted`,
  ];
  return printable(parts.filter(Boolean).join(" · "));
}
