import { sha256 } from "../../core/digest.js";
import { isRecord } from "../../core/json.js";
import type { Session } from "../../guard/api.js";
import { recordKey } from "../../guard/record-key.js";

/** `words` are the user's own. `content` is anything else that the session has labelled or its model wrote. */
export type ReceiptKind = "words" | "content";

/**
 * Digests of what a session has already seen, kept in its store. History comes back from clients and databases, and
 * these tell the parts that passed the guard from the parts that did not.
 */
export class Receipts {
  readonly #session: Session;
  readonly #key: string;
  readonly #known = new Set<string>();
  #entriesRead = 0;

  constructor(session: Session) {
    this.#session = session;
    this.#key = recordKey("receipts", session.tenant, session.id);
  }

  /** Reads the receipts that other requests and sub-agents have added since the last time. */
  async refresh(): Promise<void> {
    let position = this.#entriesRead;
    for await (const receipt of this.#session.guard.store.log<string>(this.#key, position)) {
      this.#known.add(receipt);
      position += 1;
    }
    this.#entriesRead = position;
  }

  has(kind: ReceiptKind, value: unknown): boolean {
    return this.#known.has(receiptFor(kind, value));
  }

  async add(kind: ReceiptKind, ...values: unknown[]): Promise<void> {
    const fresh = new Set(values.map((value) => receiptFor(kind, value)).filter((one) => !this.#known.has(one)));
    if (fresh.size === 0) return;
    const { store, policy } = this.#session.guard;
    await store.transact({ lock: [this.#key] }, (transaction) => {
      transaction.put(this.#key, { format: 1 }, transaction.now + policy.idleMs);
      for (const receipt of fresh) transaction.append(this.#key, receipt);
    });
    for (const receipt of fresh) this.#known.add(receipt);
  }
}

// Not `digest`: a result may hold NaN or half a surrogate pair, which canonical JSON refuses.
function receiptFor(kind: ReceiptKind, value: unknown): string {
  return sha256(`${kind}:${JSON.stringify(value ?? null, sortKeys)}`);
}

/** Databases reorder keys. */
function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
