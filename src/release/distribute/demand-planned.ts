import { InputError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import type { JournalRecord } from "../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import type { Planned } from "../../harness/open-harness.js";
import { trajectoryId } from "../../harness/plan/fixture.js";

/** Records that were made elsewhere or earlier are taken in the plan's order, so none can be lost or counted twice. */
export function demandPlanned(
  record: JournalRecord | undefined,
  planned: Planned | undefined,
  file: string,
): TrajectoryRecord {
  const id = planned && trajectoryId(planned.fixture, planned.repeat);
  if (record?.type === "trajectory" && record.id === id) return record;
  const found = record?.type === "trajectory" ? quote(record.id) : "no trajectory";
  const cause = `it has ${found} where the plan has ${id === undefined ? "ended" : quote(id)}`;
  throw new InputError("damaged_journal", { file }, cause, "run it again, and leave its journal unedited");
}
