import { checkOptions } from "../core/check-options.js";
import { EsclusaError } from "../core/errors.js";
import { loadPolicy } from "../policy/load-policy.js";
import { isPolicy, type Policy } from "../policy/policy.js";
import type { RecordInput } from "../policy/record/read-record.js";
import { memoryStore } from "../store/memory-store.js";
import type { Guard, GuardOptions, Session, SessionOptions } from "./api.js";
import { createApprovals } from "./approvals/approvals.js";
import { createAudit } from "./audit/audit.js";
import { createControls } from "./control/controls.js";
import { demandCurrent, type Edition, Editions, type Vetted } from "./control/editions.js";
import { enrol } from "./control/roster.js";
import { Broker } from "./credentials/broker.js";
import { requireRelease } from "./release/require-release.js";
import { checkDefinitions, checkEgressRules } from "./runtime/check-set-up.js";
import { GuardSession } from "./runtime/guard-session.js";
import { LiveSession } from "./runtime/live-session.js";
import { checkGrant } from "./session/check-grant.js";
import { parseGrant } from "./session/grant.js";
import type { Identity } from "./session/session-record.js";
import { SessionState } from "./session/session-state.js";
import { asDefinition } from "./tool-definition.js";

const GUARD_OPTIONS = [
  "policy",
  "store",
  "tools",
  "authorize",
  "version",
  "credentials",
  "egress",
  "audit",
  "onDecision",
  "release",
  "without",
  "maxApprovals",
] as const;
const SESSION_OPTIONS = ["id", "principal", "tenant", "grant", "history"] as const;

/** A guard holds no state of its own: any number of them, in any processes, can share one store. */
export function createGuard(options: GuardOptions): Guard {
  checkOptions("createGuard", options, GUARD_OPTIONS);
  const { store = memoryStore() } = options;
  const tools = options.tools?.map(asDefinition) ?? [];
  const policy = isPolicy(options.policy) ? options.policy : loadPolicy(options.policy);
  const without = new Set(options.without);
  const broker = new Broker(options.credentials);
  /** A release from the store must meet all that the guard's own policy must, with its own record. */
  function vet(enforced: Policy, record: RecordInput | undefined): Vetted {
    const demandEvaluated =
      options.release && requireRelease({ ...options.release, record: record ?? {} }, enforced, without);
    checkEgressRules(enforced);
    if (!without.has("flow")) checkDefinitions(enforced, tools);
    return { policy: enforced, demandEvaluated };
  }
  const editions = new Editions(store, vet(policy, options.release?.record), vet);
  let enrolled = false;

  async function open(identity: Identity, { grant, history = false }: SessionOptions): Promise<Session> {
    const parsed = grant && parseGrant(grant);
    const definitions = new Map(tools.map((definition) => [definition.name, definition]));
    const stateFor = (edition: Edition): SessionState =>
      new SessionState(
        edition.policy,
        store,
        identity,
        (control) => demandCurrent(edition, control, identity),
        parsed?.scope,
      );
    function sessionFor(edition: Edition): Session {
      // Keys added after a spread give each object a hidden class of its own, which slows every later read of it.
      const runtime = {
        options,
        ownPolicy: policy,
        without,
        broker,
        state: stateFor(edition),
        definitions,
        ...edition,
      };
      return new GuardSession(edition.policy === policy ? guard : { ...guard, policy: edition.policy }, runtime);
    }
    const edition = await editions.settle(identity, (guess) =>
      stateFor(guess).open(parsed, history, (scope) => {
        if (parsed) checkGrant(parsed.scope, [policy, guess.policy]);
        guess.demandEvaluated?.(scope);
      }),
    );
    return new LiveSession(identity, editions, sessionFor, sessionFor(edition));
  }

  const guard: Guard = {
    policy,
    store,
    approvals: createApprovals(store),
    controls: createControls(store),
    audit: createAudit(store),
    hasCredentials: Boolean(options.credentials?.length),
    release: ({ principal, tenant = "default" }) => editions.served({ principal, tenant }),
    async session(given: SessionOptions): Promise<Session> {
      checkOptions("guard.session", given, SESSION_OPTIONS);
      const { id, principal, tenant = "default" } = given;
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
      return open(identity, given);
    },
  };
  return guard;
}
