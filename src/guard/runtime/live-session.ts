import type { Guard, Session } from "../api.js";
import { type Edition, type Editions, Outdated } from "../control/editions.js";
import type { Identity } from "../session/session-record.js";
import { storeUnavailable } from "./held-outcome.js";

/**
 * A session that follows the release in force. Each method runs under the edition that the session last had. Its
 * transaction throws `Outdated`, before any effect, if that has changed, and the method runs again under the new one.
 */
export class LiveSession implements Session {
  readonly id: string;
  readonly principal: string;
  readonly tenant: string;
  readonly #editions: Editions;
  readonly #build: (edition: Edition) => Session;
  #current: Session;

  constructor(identity: Identity, editions: Editions, build: (edition: Edition) => Session, current: Session) {
    ({ id: this.id, principal: this.principal, tenant: this.tenant } = identity);
    this.#editions = editions;
    this.#build = build;
    this.#current = current;
  }

  get guard(): Guard {
    return this.#current.guard;
  }

  user: Session["user"] = (...args) => this.#run((session) => session.user(...args));
  observe: Session["observe"] = (...args) => this.#run((session) => session.observe(...args));
  offer: Session["offer"] = (...args) => this.#run((session) => session.offer(...args));
  call: Session["call"] = (...args) => this.#run((session) => session.call(...args), storeUnavailable);
  preview: Session["preview"] = (...args) => this.#run((session) => session.preview(...args), storeUnavailable);
  admit: Session["admit"] = (...args) => this.#run((session) => session.admit(...args), storeUnavailable);
  receive: Session["receive"] = (...args) => this.#run((session) => session.receive(...args));
  output: Session["output"] = (...args) => this.#run((session) => session.output(...args));
  outputStream: Session["outputStream"] = (...args) => this.#run((session) => session.outputStream(...args));
  expectHistory: Session["expectHistory"] = () => this.#run((session) => session.expectHistory());
  narrow: Session["narrow"] = (grant) => this.#run((session) => session.narrow(grant));
  label: Session["label"] = () => this.#run((session) => session.label());
  snapshot: Session["snapshot"] = () => this.#run((session) => session.snapshot());
  userClearance: Session["userClearance"] = () => this.#run((session) => session.userClearance());

  /** `refuse` answers when the new edition cannot be loaded. The old one is never used in its place. */
  #run<Result, Refusal = never>(
    work: (session: Session) => Promise<Result>,
    refuse?: (error: unknown) => Refusal,
  ): Promise<Result | Refusal> {
    return work(this.#current).catch(async (error: unknown) => {
      if (!(error instanceof Outdated)) throw error;
      try {
        this.#current = this.#build(await this.#editions.editionFor(this, error.control));
      } catch (failure) {
        if (!refuse) throw failure;
        return refuse(failure);
      }
      return this.#run(work, refuse);
    });
  }
}
