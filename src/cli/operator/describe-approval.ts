import { printable } from "../../core/printable.js";
import type { Approval } from "../../guard/approvals/approval.js";
import { payloadFields } from "../../guard/approvals/payload-fields.js";
import { reveal, shownText } from "../../guard/approvals/reveal.js";
import { timeText } from "./operator-command.js";

const LONG_VALUE = 400;

function exactly(text: string): string {
  return shownText(reveal(JSON.stringify(text), true));
}

function owner({ principal, tenant, session }: Approval): string {
  return printable(`${principal} in ${tenant}, session ${session}`);
}

export function describeApprovals(approvals: readonly Approval[]): string {
  const lines = approvals.flatMap((approval) => [
    `${approval.id}  ${approval.status}, expires ${timeText(approval.expiresAt)}`,
    `  ${printable(approval.tool)} for ${owner(approval)} (${approval.reason})`,
  ]);
  return lines.join("\n") || "No approvals.";
}

/** Long values come first and the reason last, so that a payload cannot scroll the receiver or a warning away. */
function payloadLines({ args, suspects }: Approval): string[] {
  const blocks = payloadFields(args, suspects).map(({ path, pieces, warnings }) =>
    [
      // The bar keeps a line of the payload from passing for one of ours.
      `  ${path} = ${shownText(pieces).replaceAll("\n", "\n    | ")}`,
      ...warnings.map((warning) => `  ! ${path} has ${warning}`),
    ].join("\n"),
  );
  return blocks.toSorted((a, b) => Number(b.length > LONG_VALUE) - Number(a.length > LONG_VALUE));
}

export function describeApproval(approval: Approval): string {
  const { id, tool, status, by, reason, detail, suspects, expiresAt } = approval;
  const sources = suspects.map(({ argument, kind, value, origin }) => {
    const source = origin === undefined ? "not seen as such in anything it read" : `first seen in ${printable(origin)}`;
    return `Value     ${printable(`${kind} in ${argument}`)}: ${exactly(value)}, ${source}`;
  });
  return [
    "Payload",
    ...payloadLines(approval),
    "",
    `Approval  ${id}`,
    `Tool      ${printable(tool)}`,
    `For       ${owner(approval)}`,
    `Held      ${printable(detail)} (${reason})`,
    ...sources,
    `Has read  ${approval.class} data`,
    `Status    ${status}${by === undefined ? "" : ` by ${printable(by)}`}, expires ${timeText(expiresAt)}`,
  ].join("\n");
}
