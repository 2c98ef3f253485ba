import { EsclusaError } from "../../core/errors.js";

export interface Actor {
  /** The person who does it, for the audit log. The host must have authenticated them. */
  readonly by: string;
}

export function actorName(actor: Actor | undefined): string {
  if (typeof actor?.by === "string" && actor.by.trim() !== "") return actor.by;
  throw new EsclusaError("missing_actor", "the audit log must say who did this", "pass { by: name }, or --by NAME");
}
