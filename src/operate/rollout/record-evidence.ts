import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { type Bundle, evaluatedModel } from "../../guard/control/bundle.js";
import type { StagedRelease } from "../../guard/control/rollout.js";
import { objectionsTo, type RecordDemands, releasedPolicy } from "../../policy/record/objections.js";
import type { DecisionFile } from "../../policy/record/record-schema.js";
import type { Incident } from "../rollback/incident.js";
import type { Check } from "./progress.js";

interface Context extends RecordDemands {
  readonly release: StagedRelease;
  readonly bundle: Bundle;
  /** The latest one, open or not. */
  readonly incident: Incident | undefined;
}

/** Whether a decision record releases exactly this bundle, and still holds. */
export function recordEvidence(record: DecisionFile | undefined, context: Context): Check[] {
  if (!record) throw missingEvidence("a decision record", "--record DECISION.json");
  const { release, bundle, incident } = context;
  const problems = objectionsTo(record, context).map(({ problem }) => problem);
  if (problems.length === 0 && releasedPolicy(record)?.digest !== release.policy) {
    problems.push(`it releases another policy than that of release ${release.id}`);
  }
  const model = evaluatedModel(record);
  if (model && bundle.model && model !== bundle.model) problems.push(`it evaluated the model ${quote(model)}`);
  if (incident && !incident.falseAlarm && Date.parse(record.decidedAt) < incident.at) {
    problems.push(`it was decided before incident ${incident.id}, so it cannot have tested for it`);
  }
  const detail = problems.join("; ") || `${record.decision}, ${record.digest.slice(0, 12)}, valid to ${record.review}`;
  return [{ name: "decision record", passed: problems.length === 0, detail }];
}

export function missingEvidence(what: string, option: string): EsclusaError {
  return new EsclusaError("evidence_missing", `this step needs ${what}`, `add ${option}`);
}
