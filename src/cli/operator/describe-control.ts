import { printable } from "../../core/printable.js";
import type { Control, Kill, Revocation } from "../../guard/control/control.js";
import { timeText } from "./operator-command.js";

/** Such as `tool send_email, tenant acme`. */
export function describeMatch(match: Kill | Revocation): string {
  const parts = Object.entries(match).flatMap(([key, value]) => (value === undefined ? [] : `${key} ${value}`));
  return printable(parts.join(", ")) || "all";
}

function rows(label: string, values: readonly string[]): string[] {
  return (values.length > 0 ? values : ["none"]).map((value) => label.padEnd(13) + value);
}

export function describeControl({ kills, shadow, revocations, quarantines, rollout }: Control): string {
  const spans = quarantines.map(
    ({ since, until, tenant }) => `${describeMatch({ tenant })}, from ${timeText(since)} to ${timeText(until)}`,
  );
  return [
    ...rows("Killed", kills.map(describeMatch)),
    ...rows("Revoked", revocations.map(describeMatch)),
    ...rows("Quarantined", spans),
    ...(rollout
      ? rows(
          "Releases",
          rollout.releases.map(({ id, stage }) => printable(`${id} at ${stage}`)),
        )
      : []),
    ...rows("Shadow mode", [shadow ? "ON" : "off"]),
  ].join("\n");
}
