import { EsclusaError } from "../../core/errors.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { Policy } from "../../policy/policy.js";
import { readRecord } from "../../store/read-record.js";
import type { Store } from "../../store/store.js";
import type { Scope } from "../session/grant.js";
import { agentOf, type Bundle, readBundle, type ServedRelease } from "./bundle.js";
import { CANARIES_KEY, CanaryFinder, type StoredCanaries } from "./canary-finder.js";
import { type Control, DEFAULT_CONTROL, fetchControl } from "./control.js";
import { type Member, releaseFor, type StagedRelease } from "./rollout.js";
import { enrol } from "./roster.js";

/** A policy that this guard may enforce. */
export interface Vetted {
  readonly policy: Policy;
  /** Throws when a session's grant is wider than the policy's record covers. */
  readonly demandEvaluated: ((scope: Scope) => void) | undefined;
}

/** What a guard enforces for one principal, until the control record says otherwise. */
export interface Edition extends Vetted {
  /** Absent while the guard's own policy serves. */
  readonly release: StagedRelease | undefined;
  readonly canaries: CanaryFinder;
  readonly canaryRevision: string | undefined;
}

/** Ends a transaction that began under an edition which is no longer in force. It has written nothing. */
export class Outdated extends Error {
  readonly control: Control;

  constructor(control: Control) {
    super("the release in force has changed");
    this.control = control;
  }
}

/** Throws `Outdated` unless the edition is the one that this control record gives the principal. */
export function demandCurrent(edition: Edition, control: Control, member: Member): void {
  const release = releaseFor(control.rollout, member);
  const isSame = release?.id === edition.release?.id && release?.policy === edition.release?.policy;
  if (!isSame || control.canaryRevision !== edition.canaryRevision) throw new Outdated(control);
}

interface Loaded {
  readonly bundle: Bundle;
  readonly vetted: Vetted;
}

/** Throws when this process must not enforce a stored release. */
type Vet = (policy: Policy, record: Bundle["record"]) => Vetted;

/** One guard's copies of what the store says to enforce. The store stays the authority: every step checks it. */
export class Editions {
  readonly #store: Store;
  readonly #own: Vetted;
  readonly #vet: Vet;
  readonly #loaded = new Map<string, Loaded>();
  #lastSeen = DEFAULT_CONTROL;
  #canaries: Pick<Edition, "canaries" | "canaryRevision"> = {
    canaries: new CanaryFinder([]),
    canaryRevision: undefined,
  };

  constructor(store: Store, own: Vetted, vet: Vet) {
    this.#store = store;
    this.#own = own;
    this.#vet = vet;
  }

  /** Runs `work` under a guess from the last control record seen, and again until it finds its edition current. */
  async settle(member: Member, work: (edition: Edition) => Promise<void>, seen = this.#lastSeen): Promise<Edition> {
    const edition = await this.editionFor(member, seen);
    try {
      await work(edition);
      return edition;
    } catch (error) {
      if (!(error instanceof Outdated)) throw error;
      return this.settle(member, work, error.control);
    }
  }

  async editionFor(member: Member, control: Control): Promise<Edition> {
    const release = releaseFor(control.rollout, member);
    const vetted = release ? (await this.#load(release)).vetted : this.#own;
    const { canaryRevision } = control;
    let canaries = this.#canaries;
    if (canaries.canaryRevision !== canaryRevision) canaries = { canaries: await this.#findCanaries(), canaryRevision };
    if (control !== this.#lastSeen) this.#warnIfOverridden(control);
    this.#canaries = canaries;
    this.#lastSeen = control;
    return { release, ...vetted, ...canaries };
  }

  async served(member: Member): Promise<ServedRelease | undefined> {
    const release = releaseFor((await fetchControl(this.#store)).rollout, member);
    if (!release) return undefined;
    const { id, stage, policy } = release;
    return { id, stage, policy, ...agentOf((await this.#load(release)).bundle) };
  }

  async #load(release: StagedRelease): Promise<Loaded> {
    const key = `${release.id} ${release.policy}`;
    const known = this.#loaded.get(key);
    if (known) return known;
    const bundle = await readBundle(this.#store, release.id);
    const policy = release.policy === this.#own.policy.digest ? this.#own.policy : loadPolicy(bundle.policy);
    if (policy.digest !== release.policy) {
      throw new EsclusaError("store_damaged", `release ${release.id} has another policy`, "restore it from a backup");
    }
    const loaded = { bundle, vetted: this.#vet(policy, bundle.record) };
    await enrol(this.#store, policy);
    this.#loaded.set(key, loaded);
    return loaded;
  }

  async #findCanaries(): Promise<CanaryFinder> {
    const stored = await readRecord<StoredCanaries>(this.#store, CANARIES_KEY);
    return new CanaryFinder(stored?.canaries ?? []);
  }

  /** Someone who tightens the policy file and deploys it must learn that this changed nothing. */
  #warnIfOverridden(control: Control): void {
    const isOverridden = ({ rollout }: Control): boolean =>
      rollout?.releases.some(({ stage }) => stage === "everyone") === true &&
      !rollout.releases.some(({ policy }) => policy === this.#own.policy.digest);
    if (!isOverridden(control) || isOverridden(this.#lastSeen)) return;
    process.emitWarning("this guard's own policy is not a current release, so it enforces the store's in its place", {
      code: "ESCLUSA_RELEASE",
    });
  }
}
