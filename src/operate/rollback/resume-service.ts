import { isDeepStrictEqual } from "node:util";
import { EsclusaError } from "../../core/errors.js";
import { type Actor, actorName } from "../../guard/audit/actor.js";
import { changeControl } from "../../guard/control/change-control.js";
import { readControl } from "../../guard/control/control.js";
import type { Rollout } from "../../guard/control/rollout.js";
import type { Store } from "../../store/store.js";
import { moment } from "../rollout/progress.js";
import { CONTAIN_LOCK, lacking } from "./contain.js";
import { finishRollback } from "./finish-rollback.js";
import { INCIDENT_KEY, type Incident, isOpen, readIncident } from "./incident.js";

export interface ResumeOptions extends Actor {
  /** Nothing was wrong: the withdrawn releases return, and the memory leaves quarantine. */
  readonly falseAlarm?: boolean | undefined;
}

/** Ends the open incident. It lifts the kills and revocations that the rollback set, and no others. */
export async function resumeService(store: Store, options: ResumeOptions): Promise<Incident> {
  const by = actorName(options);
  const falseAlarm = options.falseAlarm === true;
  const seen = await readIncident(store);
  if (isOpen(seen) && !seen.finished) await finishRollback(store, seen);

  return store.transact({ lock: CONTAIN_LOCK }, (transaction) => {
    const incident = transaction.get<Incident>(INCIDENT_KEY);
    if (!isOpen(incident)) throw new EsclusaError("no_incident", "no incident is open", "see `esclusa control status`");
    if (!incident.finished) throw new EsclusaError("incident_open", "a rollback is still running", "try again");
    const control = readControl(transaction);
    const open = control.quarantines.filter((window) => isDeepStrictEqual(window, incident.quarantine));
    const ended = falseAlarm ? [] : open.map((window) => ({ ...window, until: transaction.now }));
    const resumed = { ...incident, resumed: moment(transaction), falseAlarm };
    transaction.put(INCIDENT_KEY, resumed);
    const changed = {
      kills: lacking(control.kills, incident.kills),
      revocations: lacking(control.revocations, incident.revocations),
      quarantines: [...lacking(control.quarantines, open), ...ended],
      rollout: falseAlarm && control.rollout ? reinstate(control.rollout, incident) : control.rollout,
    };
    changeControl(transaction, "resume", by, changed, { incident: incident.id, falseAlarm });
    return resumed;
  });
}

function reinstate(rollout: Rollout, { withdrawn }: Incident): Rollout {
  const started = rollout.releases.find(({ id }) => id > (withdrawn[0]?.id ?? id));
  if (started) {
    const fix = "end it with `esclusa rollout abort` first";
    throw new EsclusaError("rollout_in_progress", `release ${started.id} was started after the rollback`, fix);
  }
  return {
    ...rollout,
    releases: [...rollout.releases, ...withdrawn],
    withdrawn: lacking(
      rollout.withdrawn,
      withdrawn.map(({ policy }) => policy),
    ),
  };
}
