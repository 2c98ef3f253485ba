import { printable } from "../../core/printable.js";
import type { Verification } from "../../release/verify/verify-record.js";
import type { Paint } from "../../report/terminal/style.js";

export function describeVerification(verification: Verification, paint: Paint): string {
  const { record, workflow, signer, changes, unchecked } = verification;
  const name = record ? `${printable(record.workflow.name)}: ` : "";
  const headline =
    changes.length === 0
      ? `${paint(["bold", "inverse", "green"], " VALID ")} ${name}nothing that the record pins has changed`
      : `${paint(["bold", "inverse", "red"], " NOT VALID ")} ${name}the record does not stand`;
  const notes = [
    record && `Decision: ${record.decision}, on ${record.decidedAt.slice(0, 10)}, until ${record.review}`,
    record?.restriction && `It releases only the restricted policy, ${record.restriction.file}`,
    signer && `Signed with the key ${signer}`,
    workflow && `Checked against ${workflow}`,
    ...unchecked.map((what) => `Not checked: ${what}`),
  ];
  const blocks = [
    [headline],
    changes.map(({ part, detail }) => `  ${paint("red", "✗")} ${paint("bold", printable(part))}: ${printable(detail)}`),
    notes.flatMap((note) => (note ? paint("dim", printable(note)) : [])),
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}
