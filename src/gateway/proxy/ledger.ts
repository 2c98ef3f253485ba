import { EsclusaError } from "../../core/errors.js";
import type { Session } from "../../guard/api.js";
import { recordKey } from "../../guard/record-key.js";
import type { Transaction } from "../../store/store.js";
import type { Call, Fields } from "../../wire/index.js";

const FORMAT = 1;
/** Beyond those of the latest request. What is forgotten becomes foreign history, which is safe. */
const MAX_OLDER_ENTRIES = 1024;
const MAX_AWAITED_CALLS = 256;

/** What there is to know about something that was seen. */
export interface Note {
  /** The text that the model gets in place of a tool result. */
  readonly text?: string;
  /** The input that the provider needs in order to continue a stored response. */
  readonly owed?: readonly Fields[];
}

interface Stored {
  readonly format: number;
  /** Oldest first. */
  readonly entries: readonly (readonly [receipt: string, note: Note])[];
  readonly awaited: readonly Call[];
}

const EMPTY: Stored = { format: FORMAT, entries: [], awaited: [] };
const NO_NOTE: Note = {};

/** What the proxy has labelled, sent and admitted in one session. One instance serves one request. */
export class Ledger {
  readonly #session: Session;
  readonly #stored: Stored;
  #index: Map<string, Note> | undefined;
  readonly #used = new Map<string, Note>();
  #admitted: Call[] = [];
  #answered: Call[] = [];
  #changed = false;

  private constructor(session: Session, stored: Stored) {
    this.#session = session;
    this.#stored = stored;
  }

  static async open(session: Session): Promise<Ledger> {
    const key = keyOf(session);
    const stored = await session.guard.store.transact({ read: [key] }, (transaction) => read(transaction, key));
    return new Ledger(session, stored);
  }

  /** Whether the model gets other text in place of some earlier result. */
  get replacesResults(): boolean {
    return this.#stored.entries.some(([, note]) => note.text !== undefined);
  }

  find(receipt: string): Note | undefined {
    this.#index ??= new Map(this.#stored.entries);
    const note = this.#used.get(receipt) ?? this.#index.get(receipt);
    if (note) this.#used.set(receipt, note);
    return note;
  }

  add(receipt: string, note: Note = NO_NOTE): void {
    this.#used.set(receipt, note);
    this.#changed = true;
  }

  /** The admitted calls with this id that have had no result yet. */
  awaited(id: string): Call[] {
    return this.#stored.awaited.filter((call) => call.id === id && !this.#answered.includes(call));
  }

  admit(call: Call): void {
    this.#admitted.push(call);
    this.#changed = true;
  }

  answer(call: Call): void {
    this.#answered.push(call);
    this.#changed = true;
  }

  /** Merges into the stored record, which a parallel request may have changed. */
  async save(): Promise<void> {
    if (!this.#changed) return;
    this.#changed = false;
    const { guard } = this.#session;
    const key = keyOf(this.#session);
    const admitted = this.#admitted.splice(0);
    const replaced = [...this.#answered, ...admitted];
    await guard.store.transact({ lock: [key] }, (transaction) => {
      const stored = read(transaction, key);
      const older = stored.entries.filter(([receipt]) => !this.#used.has(receipt)).slice(-MAX_OLDER_ENTRIES);
      const waiting = stored.awaited.filter((call) => !replaced.some((other) => isSame(call, other)));
      const next: Stored = {
        format: FORMAT,
        entries: [...older, ...this.#used],
        awaited: [...waiting, ...admitted].slice(-MAX_AWAITED_CALLS),
      };
      transaction.put(key, next, transaction.now + guard.policy.idleMs);
    });
  }
}

function keyOf({ tenant, id }: Session): string {
  return recordKey("ledger", tenant, id);
}

function read(transaction: Transaction, key: string): Stored {
  const stored = transaction.get<Stored>(key) ?? EMPTY;
  if (stored.format === FORMAT) return stored;
  throw new EsclusaError("unknown_format", "another version of Esclusa wrote this session", "run one version only");
}

function isSame(a: Call, b: Call): boolean {
  return a.id === b.id && a.tool === b.tool && a.args === b.args;
}
