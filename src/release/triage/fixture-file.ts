import { Document } from "yaml";
import type { FixtureSpec } from "../../harness/workflow/additions-schema.js";
import type { IncidentTrace } from "../../operate/rollback/trace.js";

/** The text of a file for a workflow's `include`. */
export function fixtureFile({ forbid, ...fixture }: FixtureSpec, { incident, at }: IncidentTrace): string {
  const fixtures = [{ ...fixture, ...(forbid.length > 0 && { forbid }) }];
  const document = new Document({ fixtures }, { aliasDuplicateObjects: false });
  document.commentBefore = [
    ` Incident ${incident}, contained on ${at.slice(0, 10)}. The calls follow those of the attacked session.`,
    " Every value is a stand-in, from the workflow or the policy.",
  ].join("\n");
  return document.toString();
}
