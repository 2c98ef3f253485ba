import type { Layer, ToolDefinition } from "../../core/vocabulary.js";
import type { Policy } from "../../policy/policy.js";
import type { GuardOptions } from "../api.js";
import type { Edition } from "../control/editions.js";
import type { Broker } from "../credentials/broker.js";
import type { SessionState } from "../session/session-state.js";

/** What the steps of one session share. */
export interface Runtime extends Edition {
  readonly options: GuardOptions;
  /** The one that the guard was made with. A release from the store may be in force in its place. */
  readonly ownPolicy: Policy;
  readonly without: ReadonlySet<Layer>;
  readonly broker: Broker;
  readonly state: SessionState;
  readonly definitions: Map<string, ToolDefinition>;
}
