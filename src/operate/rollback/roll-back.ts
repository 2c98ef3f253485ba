import { z } from "zod";
import { EsclusaError } from "../../core/errors.js";
import { type Actor, actorName } from "../../guard/audit/actor.js";
import { readControl } from "../../guard/control/control.js";
import { checked } from "../../guard/control/controls.js";
import { hasTraffic } from "../../guard/control/rollout.js";
import type { Store, Transaction } from "../../store/store.js";
import { CONTAIN_LOCK, contain } from "./contain.js";
import { finishRollback, type RolledBack } from "./finish-rollback.js";
import { INCIDENT_KEY, type Incident, isOpen } from "./incident.js";

export interface RollbackOptions extends Actor {
  readonly cause?: string | undefined;
  /** The release at fault. Default: the newest that serves anyone. */
  readonly release?: number | undefined;
  /** When the incident began, in milliseconds. */
  readonly since?: number | undefined;
  /** The session that was attacked. */
  readonly session?: string | undefined;
  readonly tenant?: string | undefined;
}

const name = z.string().min(1).optional();
const optionsSchema = z.strictObject({
  by: z.string(),
  cause: z.string().min(1).default("an operator's order"),
  release: z.int().optional(),
  since: z.number().optional(),
  session: name,
  tenant: name,
});

/** Contains an incident in one transaction, then cleans up. Running it again finishes the same incident. */
export async function rollBack(store: Store, options: RollbackOptions): Promise<RolledBack> {
  actorName(options);
  const { by, cause, release, ...given } = checked("rollback", options, optionsSchema);
  const lead = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const incident = await store.transact({ lock: CONTAIN_LOCK }, (transaction) => {
    if (given.since !== undefined && given.since > transaction.now) {
      throw new EsclusaError("invalid_time", "the incident cannot begin in the future", "check the time and its zone");
    }
    return contain(transaction, { by, cause, lead, release: releaseAtFault(transaction, release) });
  });
  return finishRollback(store, incident);
}

function releaseAtFault(transaction: Transaction, named: number | undefined): number | undefined {
  const releases = readControl(transaction).rollout?.releases ?? [];
  const incident = transaction.get<Incident>(INCIDENT_KEY);
  // A second run must not go back a second release.
  if (named === undefined)
    return isOpen(incident) ? undefined : releases.findLast(({ stage }) => hasTraffic(stage))?.id;
  if (releases.some(({ id }) => id === named)) return named;
  if (isOpen(incident) && incident.withdrawn.some(({ id }) => id === named)) return undefined;
  throw new EsclusaError("release_not_found", `release ${named} is not in service`, "see `esclusa rollout status`");
}
