import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import type { Control, Kill, Quarantine, Revocation } from "../../guard/control/control.js";
import { except } from "../../guard/control/controls.js";
import { hasTenant, matchesNothing, readRoster } from "../../guard/control/roster.js";
import type { Store } from "../../store/store.js";
import { warn } from "../print.js";
import { describeMatch } from "./describe-control.js";
import { timeText } from "./operator-command.js";

/** Everything must be asked for by name, so that a forgotten flag is an error. */
export function chosen<Match extends Kill | Revocation>(match: Match, all: boolean | undefined): Match {
  const narrowed = Object.values(match).some((value) => value !== undefined);
  if (narrowed !== (all === true)) return match;
  const flags = Object.keys(match).map((key) => `--${key}`);
  throw new EsclusaError("unclear_match", "say which you mean", `give either --all or any of ${flags.join(", ")}`);
}

/** Typed names may be wrong in ways that a host's own ids are not. Tools and credentials are checked by `Controls`. */
export async function requireReach(store: Store, { tool, sink, tenant }: Kill): Promise<void> {
  const roster = await readRoster(store);
  if (!roster) return warn("warning: no guard has used this store yet. Is it the one that your application uses?");
  const named = roster.tools.filter(({ name }) => name === (tool ?? name));
  if (sink !== undefined && named.length > 0 && !named.some((known) => known.sink === sink)) {
    throw matchesNothing(
      `no policy on this store has a tool that matches ${describeMatch({ tool, sink })}`,
      "check the policy's sinks",
    );
  }
  if (tenant !== undefined && !(await hasTenant(store, tenant))) {
    throw matchesNothing(`the tenant ${quote(tenant)} has never had a session on this store`, "check its id");
  }
}

export function requireStored<Match extends Kill | Revocation>(stored: readonly Match[], match: Match): void {
  if (except(stored, match).length < stored.length) return;
  throw new EsclusaError(
    "not_in_force",
    `nothing is in force for exactly this: ${describeMatch(match)}`,
    stored.length > 0 ? `name one of: ${stored.map(describeMatch).join("; ")}` : "there is nothing to lift",
  );
}

export function quarantinesFrom({ quarantines }: Control, since: string): Quarantine[] {
  const found = quarantines.filter((quarantine) => timeText(quarantine.since) === since);
  if (found.length > 0) return found;
  throw new EsclusaError("not_in_force", `no quarantine begins at ${quote(since)}`, "copy the time from `status`");
}
