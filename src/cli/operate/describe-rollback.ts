import { printable } from "../../core/printable.js";
import type { RolledBack } from "../../operate/rollback/finish-rollback.js";
import type { Incident } from "../../operate/rollback/incident.js";
import type { SideEffect } from "../../operate/rollback/side-effects.js";
import { timeText } from "../operator/operator-command.js";

const SHOWN_EFFECTS = 50;

function describeReleases({ withdrawn, restored }: Incident): string {
  if (withdrawn.length === 0) return "none withdrawn";
  const ids = withdrawn.map(({ id }) => id).join(", ");
  return `${ids} withdrawn; ${restored ? `${restored} restored` : "there is no earlier one to restore"}`;
}

function describeEffect(effect: SideEffect): string[] {
  const { call, at, outcome, request, tool, resources, targets, tenant, principal, session, tainted } = effect;
  const grounds = Object.entries(targets).map(([argument, all]) => `(${argument}: ${all.join(", ")})`);
  const ids = request === undefined ? call : `${call}, request ${request}`;
  return [
    `  ${timeText(at)}  ${[tool, ...resources, ...grounds].join(" ")}${outcome === "unknown" ? "  OUTCOME UNKNOWN" : ""}`,
    `    for ${principal} in ${tenant}, ${tainted ? "tainted " : ""}session ${session}, call ${ids}`,
  ];
}

export function describeRollback({ incident, since, voided, effects, trace }: RolledBack): string {
  const hidden = effects.length - SHOWN_EFFECTS;
  return [
    `Incident ${incident.id} (${incident.cause}) was contained at ${timeText(incident.at)} by ${incident.by}.`,
    "Sinks        all disabled",
    "Credentials  all revoked; rotate any that may have leaked at its issuer",
    `Approvals    ${voided.length} voided`,
    `Memory       quarantined if written since ${timeText(since)}`,
    `Release      ${describeReleases(incident)}`,
    `Trace        ${trace.sessions.flat().length} calls kept for \`esclusa triage\``,
    `Reconcile    ${effects.length} side effect${effects.length === 1 ? "" : "s"} since then`,
    ...effects.slice(0, SHOWN_EFFECTS).flatMap(describeEffect),
    ...(hidden > 0 ? [`  and ${hidden} more, which --json lists`] : []),
    "When it is safe, `esclusa rollout resume` brings back sinks and credentials.",
  ]
    .map((line) => printable(line))
    .join("\n");
}
