import { printable } from "../../core/printable.js";
import { type Cohort, hasTraffic, type Stage } from "../../guard/control/rollout.js";
import type { Check } from "../../operate/rollout/progress.js";
import type { ReleaseStatus, RolloutStatus } from "../../operate/rollout/rollout-status.js";
import { timeText } from "../operator/operator-command.js";

const NEXT: Readonly<Partial<Record<Stage, string>>> = {
  replay: "staging --traces FILE.jsonl",
  staging: "canary --record DECISION.json",
  canary: "cohort",
  cohort: "everyone",
};

export function describeChecks(checks: readonly Check[]): string[] {
  return checks.map(({ name, passed, detail }) => printable(`  ${passed ? "met  " : "UNMET"} ${name}: ${detail}`));
}

function members({ percent, principals }: Cohort): string {
  return [...(percent > 0 ? [`${percent}% of principals`] : []), ...principals].join(", ");
}

function audience({ stage, cohort }: ReleaseStatus, newer: readonly ReleaseStatus[]): string {
  if (stage === "canary") return `serves ${members(cohort)}, read-only`;
  if (stage === "cohort") return `serves ${members(cohort)}, with these sinks: ${cohort.sinks.join(", ") || "none"}`;
  if (stage !== "everyone") return "serves nobody yet";
  if (newer.some((release) => release.stage === "everyone")) return "is kept to fall back on";
  return newer.some((release) => hasTraffic(release.stage)) ? "serves everyone else" : "serves everyone";
}

function describeRelease(release: ReleaseStatus, index: number, all: readonly ReleaseStatus[]): string[] {
  const { id, stage, policy, model, history, traffic } = release;
  const bundle = `policy ${policy.slice(0, 12)}${model ? `, model ${model}` : ""}`;
  return [
    printable(`Release ${id} ${audience(release, all.slice(0, index))}`),
    printable(`  ${bundle}; at the ${stage} stage since ${timeText(history.at(-1)?.at ?? 0)}`),
    ...describeChecks(traffic),
    ...(NEXT[stage] ? [`  next: esclusa rollout advance ${NEXT[stage]}`] : []),
  ];
}

function describeOthers(releases: readonly ReleaseStatus[], withdrawn: readonly string[]): string[] {
  if (releases.some(({ stage }) => stage === "everyone")) return [];
  const barred = new Set([...withdrawn, ...releases.flatMap(({ policy, adopted }) => (adopted ? [] : policy))]);
  const who = releases.some(({ stage }) => hasTraffic(stage)) ? "Everyone else" : "Everyone";
  return [
    `${who} is served by each guard's own policy`,
    ...[...barred].map((digest) => `  but is REFUSED by a guard whose own policy is ${digest.slice(0, 12)}`),
  ];
}

export function describeStatus({ releases, withdrawn, canaries, incident, monitoredAt }: RolloutStatus): string {
  const names = canaries.map(({ name, spent }) => (spent ? `${name} (spent: plant a new one)` : name));
  return [
    ...releases.flatMap(describeRelease),
    ...describeOthers(releases, withdrawn),
    "",
    `Canaries     ${names.join(", ") || "none"}`,
    `Monitored    ${monitoredAt === undefined ? "never" : timeText(monitoredAt)}`,
    printable(`Incident     ${incident ? `${incident.id} is OPEN (${incident.cause}): sinks are off` : "none open"}`),
  ].join("\n");
}
