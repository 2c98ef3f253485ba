import type { Policy } from "../../policy/policy.js";
import type { ListedCall } from "../call.js";
import { isRevoked } from "../control/control.js";
import { deny, type Hold } from "../decision.js";
import type { Snapshot } from "../snapshot.js";

export function checkCredential(
  _policy: Policy,
  { session, control, hasCredential }: Snapshot,
  { rule }: ListedCall,
): Hold | undefined {
  const name = rule.credential;
  if (name === undefined) return undefined;
  if (isRevoked(control, name, session.tenant))
    return deny("credential_unavailable", `the credential ${name} is revoked`);
  return hasCredential ? undefined : deny("credential_unavailable", `the tenant has no live credential ${name}`);
}
