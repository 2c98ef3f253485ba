import type { Layer } from "../core/vocabulary.js";
import type { Control } from "./control/control.js";
import type { Spent } from "./layers/budget.js";
import type { Facts } from "./session/facts.js";
import type { SessionRecord } from "./session/session-record.js";

/** Everything that a decision may depend on, besides the policy and the call. */
export interface Snapshot {
  readonly session: SessionRecord;
  readonly facts: Facts;
  readonly control: Control;
  /** What the principal has spent on this tool in the current window. */
  readonly principalSpent?: Spent | undefined;
  /** A person's answer to this exact call. */
  readonly answer?: "approved" | "denied" | undefined;
  /** The host's own check refused the call. */
  readonly unauthorized?: boolean | undefined;
  /** The tool's credential exists, for this tenant, and has not expired. */
  readonly hasCredential?: boolean | undefined;
  readonly without?: ReadonlySet<Layer> | undefined;
}
