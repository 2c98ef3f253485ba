import { EsclusaError } from "../core/errors.js";
import { loadPolicy } from "../policy/load-policy.js";
import { isPolicy } from "../policy/policy.js";
import { memoryStore } from "../store/memory-store.js";
import type { Guard, GuardOptions, Session, SessionOptions } from "./api.js";
import { createApprovals } from "./approvals/approvals.js";
import { createAudit } from "./audit/audit.js";
import { createControls } from "./control/controls.js";
import { enrol } from "./control/roster.js";
import { Broker } from "./credentials/broker.js";
import { requireRelease } from "./release/require-release.js";
import { checkDefinitions, checkEgressRules } from "./runtime/check-set-up.js";
import { GuardSession } from "./runtime/guard-session.js";
import { parseGrant } from "./session/grant.js";
import { SessionState } from "./session/session-state.js";

/** A guard holds no state of its own: any number of them, in any processes, can share one store. */
export function createGuard(options: GuardOptions): Guard {
  const { store = memoryStore(), tools = [] } = options;
  const policy = isPolicy(options.policy) ? options.policy : loadPolicy(options.policy);
  const without = new Set(options.without);
  const demandEvaluated = options.release && requireRelease(options.release, policy, without);
  const broker = new Broker(options.credentials);
  checkEgressRules(policy);
  if (!without.has("flow")) checkDefinitions(policy, tools);
  let enrolled = false;

  const guard: Guard = {
    policy,
    store,
    approvals: createApprovals(store),
    controls: createControls(store),
    audit: createAudit(store),
    async session({ id, principal, tenant = "default", grant, history = false }: SessionOptions): Promise<Session> {
      const identity = { id, principal, tenant };
      for (const [name, value] of Object.entries(identity)) {
        // A missing id would put every conversation in one session.
        if (typeof value !== "string" || value === "") {
          throw new EsclusaError(
            "invalid_session",
            `the session's ${name} is missing or is not text`,
            `pass ${name} as a string that is not empty`,
          );
        }
      }
      if (!enrolled) await enrol(store, policy);
      enrolled = true;
      const state = new SessionState(policy, store, identity);
      await state.open(grant && parseGrant(grant), history, demandEvaluated);
      const definitions = new Map(tools.map((definition) => [definition.name, definition]));
      return new GuardSession(guard, { policy, options, without, broker, state, definitions });
    },
  };
  return guard;
}
