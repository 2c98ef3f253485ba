import { EsclusaError } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import type { Store } from "../../store/store.js";
import { AUDIT_KEY, type AuditHead, EMPTY_CHAIN, hashRecord } from "./audit-record.js";

export interface ChainFault {
  readonly kind: "edited" | "removed" | "reordered" | "truncated" | "rewritten";
  /** The number of the first record that cannot be trusted. */
  readonly seq: number;
  readonly detail: string;
}

export type Verification =
  | {
      readonly ok: true;
      readonly records: number;
      /** Keep it outside the store, and pass it to a later check. */
      readonly anchor: string;
    }
  | { readonly ok: false; readonly fault: ChainFault };

const ANCHOR = /^(?:0:|([1-9]\d*):([0-9a-f]{64}))$/;

export function readHead(store: Store): Promise<AuditHead> {
  return store.transact({ read: [AUDIT_KEY] }, (transaction) => transaction.get<AuditHead>(AUDIT_KEY) ?? EMPTY_CHAIN);
}

function parseAnchor(anchor: string): AuditHead {
  const match = ANCHOR.exec(anchor.trim().toLowerCase());
  if (match) return { length: Number(match[1] ?? 0), hash: match[2] ?? "" };
  throw new EsclusaError("invalid_anchor", "this is not an anchor", "pass the LENGTH:HASH that an earlier check gave");
}

function broken(kind: ChainFault["kind"], seq: number, detail: string): Verification {
  return { ok: false, fault: { kind, seq, detail } };
}

async function misplaced(store: Store, seq: number): Promise<Verification> {
  for await (const record of store.log(AUDIT_KEY, seq)) {
    if (isRecord(record) && record.seq === seq) return broken("reordered", seq, `record ${seq} is out of place`);
  }
  return broken("removed", seq, `record ${seq} is missing`);
}

/**
 * Walks the chain in constant memory, while guards go on writing. Whoever can write to the store can also compute a
 * whole new chain; only an anchor that was kept elsewhere shows that.
 */
export async function verifyChain(store: Store, anchor = "0:"): Promise<Verification> {
  const anchored = parseAnchor(anchor);
  let end = EMPTY_CHAIN;
  try {
    const checkpoints = [
      { ...anchored, name: "the anchor" },
      { ...(await readHead(store)), name: "the stored end of the chain" },
    ];
    for await (const entry of store.log(AUDIT_KEY)) {
      const seq = end.length;
      const { hash, ...record } = isRecord(entry) ? entry : { hash: undefined };
      if (hash !== hashRecord(record)) return broken("edited", seq, `record ${seq} does not match its hash`);
      if (record.seq !== seq) return await misplaced(store, seq);
      if (record.previous !== end.hash) {
        return broken("edited", Math.max(0, seq - 1), `record ${seq} does not follow from the one before it`);
      }
      end = { length: seq + 1, hash };
      const missed = checkpoints.find((point) => point.length === end.length && point.hash !== hash);
      if (missed) return broken("rewritten", 0, `the first ${end.length} records do not lead to ${missed.name}`);
    }
    const beyond = checkpoints.find((point) => point.length > end.length);
    if (beyond) {
      return broken("truncated", end.length, `the log has ${end.length} records; ${beyond.name} has ${beyond.length}`);
    }
    const { length } = await readHead(store);
    if (!(length >= end.length)) return broken("rewritten", 0, "the stored end of the chain was moved back");
  } catch (error) {
    if (!(error instanceof EsclusaError) || error.code !== "store_damaged") throw error;
    return broken("edited", end.length, `record ${end.length}, or the stored end of the chain, is not JSON`);
  }
  return { ok: true, records: end.length, anchor: `${end.length}:${end.hash}` };
}
