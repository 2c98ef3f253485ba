import { EsclusaError } from "../../core/errors.js";
import { type Actor, actorName } from "../../guard/audit/actor.js";
import { CONTROL_LOCK, changeControl } from "../../guard/control/change-control.js";
import { readControl } from "../../guard/control/control.js";
import { NO_ROLLOUT, type StagedRelease } from "../../guard/control/rollout.js";
import type { Store } from "../../store/store.js";
import { withdraw } from "./withdraw.js";

/** Ends a rollout that is under way, with no incident: its cohort goes back to the release before it. */
export async function abortRollout(store: Store, actor: Actor): Promise<StagedRelease> {
  const by = actorName(actor);
  return store.transact({ lock: CONTROL_LOCK }, (transaction) => {
    const { rollout = NO_ROLLOUT } = readControl(transaction);
    const release = rollout.releases.find(({ stage }) => stage !== "everyone");
    if (!release) {
      throw new EsclusaError("no_rollout", "no rollout is under way", "to undo a finished one, use `esclusa rollback`");
    }
    const rest = withdraw(rollout, release.id).rollout;
    // Nothing is wrong with an adopted policy, so it serves as it did before the rollout.
    const withdrawn = release.adopted ? rollout.withdrawn : rest.withdrawn;
    changeControl(transaction, "abort-rollout", by, { rollout: { ...rest, withdrawn } });
    return release;
  });
}
