import { EsclusaError } from "../../core/errors.js";
import type { Policy } from "../../policy/policy.js";
import type { Access, Store, Transaction } from "../../store/store.js";
import { CONTROL_KEY, type Control, readControl } from "../control/control.js";
import { type FactEntry, Facts, isEmpty } from "./facts.js";
import { limitsOf, NO_GRANT, narrowScope, type ParsedGrant, type Scope } from "./grant.js";
import {
  asLost,
  type Identity,
  markerKey,
  newSession,
  type SessionMarker,
  type SessionRecord,
  sessionKey,
} from "./session-record.js";

/** A session inside one transaction. Assign `session` to change it. */
export interface Step {
  readonly transaction: Transaction;
  readonly facts: Facts;
  session: SessionRecord;
  learn(entry: FactEntry): void;
}

export interface StepAccess extends Access {
  /** The step records a call that has run, so it goes ahead even if the release has changed meanwhile. */
  readonly afterEffect?: boolean | undefined;
}

const STALE = Symbol("stale");

/** Reads and changes one stored session atomically, fetching only the facts that this process has not seen. */
export class SessionState {
  readonly identity: Identity;
  readonly #policy: Policy;
  readonly #store: Store;
  readonly #key: string;
  readonly #markerKey: string;
  readonly #demandCurrent: (control: Control) => void;
  #facts = new Facts();
  #epoch: string | undefined;
  /** As last seen, in case this object outlasts even the marker. */
  #scope: Scope;

  /** `demandCurrent` throws when the control record no longer gives the session this policy. */
  constructor(
    policy: Policy,
    store: Store,
    identity: Identity,
    demandCurrent: (control: Control) => void,
    scope: Scope = NO_GRANT,
  ) {
    this.#scope = scope;
    this.#demandCurrent = demandCurrent;
    this.identity = identity;
    this.#policy = policy;
    this.#store = store;
    this.#key = sessionKey(identity);
    this.#markerKey = markerKey(identity);
  }

  /** Creates the session if it is new, and otherwise narrows it by the grant. If `check` throws, nothing is stored. */
  open(grant: ParsedGrant | undefined, history: boolean, check?: (scope: Scope) => void): Promise<void> {
    return this.#store.transact({ lock: [this.#key, this.#markerKey], read: [CONTROL_KEY] }, (transaction) => {
      this.#demandCurrent(readControl(transaction));
      const isNew = !history && !transaction.get(this.#markerKey) && !transaction.get(this.#key);
      const found = isNew ? newSession(this.#policy, this.identity, grant?.scope ?? NO_GRANT) : this.#load(transaction);
      const session = grant && !isNew ? { ...found, scope: narrowScope(found.scope, grant) } : found;
      check?.(session.scope);
      this.#mark(transaction, session);
      this.#save(transaction, session);
    });
  }

  async step<Result>(given: StepAccess, change: (step: Step) => Result): Promise<Result> {
    const { lock = [], afterEffect = false } = given;
    const read = [...(afterEffect ? [] : [CONTROL_KEY]), ...(given.read ?? [])];
    const facts = this.#facts;
    const from = facts.length;
    const access = { lock: [this.#key, this.#markerKey, ...lock], read, tail: { key: this.#key, from } };
    const result = await this.#store.transact(access, (transaction) => {
      if (!afterEffect) this.#demandCurrent(readControl(transaction));
      const session = this.#load(transaction);
      if (facts !== this.#facts) return STALE;
      if (facts.length > 0 && session.epoch !== this.#epoch) {
        this.#facts = new Facts();
        return STALE;
      }
      this.#epoch = session.epoch;
      // A step that ran meanwhile in this process may have added some of these already.
      for (const entry of transaction.tail.slice(facts.length - from)) facts.add(entry as FactEntry);
      const learnt: FactEntry[] = [];
      const step: Step = { transaction, facts, session, learn: (entry) => void learnt.push(facts.fit(entry)) };
      const changed = change(step);
      this.#save(transaction, step.session);
      for (const entry of learnt) if (!isEmpty(entry)) transaction.append(this.#key, entry);
      return changed;
    });
    return result === STALE ? this.step(given, change) : result;
  }

  #load(transaction: Transaction): SessionRecord {
    const session = transaction.get<SessionRecord>(this.#key);
    const marker = session ? undefined : transaction.get<SessionMarker>(this.#markerKey);
    const owner = (session ?? marker)?.principal ?? this.identity.principal;
    if (owner !== this.identity.principal) {
      throw new EsclusaError(
        "session_mismatch",
        "this session belongs to another principal",
        "give each conversation an id of its own",
      );
    }
    return (
      session ?? asLost(this.#policy, newSession(this.#policy, this.identity, marker?.limits ?? limitsOf(this.#scope)))
    );
  }

  #save(transaction: Transaction, session: SessionRecord): void {
    const expiresAt = transaction.now + this.#policy.idleMs;
    transaction.put(this.#key, session, expiresAt);
    this.#scope = session.scope;
    const markedUntil = transaction.get<SessionMarker>(this.#markerKey)?.expiresAt ?? 0;
    if (markedUntil < expiresAt + this.#policy.rememberMs) this.#mark(transaction, session);
  }

  /** The marker gets one idle period to spare, so that few steps have to renew it. */
  #mark(transaction: Transaction, { principal, scope }: SessionRecord): void {
    const expiresAt = transaction.now + 2 * this.#policy.idleMs + this.#policy.rememberMs;
    transaction.put(
      this.#markerKey,
      { principal, limits: limitsOf(scope), expiresAt } satisfies SessionMarker,
      expiresAt,
    );
  }
}
