import { sha256 } from "../../core/digest.js";
import type { Write } from "../staged-transaction.js";

/** A record as a database holds it. Keys and values are JSON text, which spells out NUL and lone surrogates. */
export interface Row {
  readonly id: string;
  readonly key: string;
  readonly value: string;
  readonly expiresAt: number | null;
  readonly logLength: number;
}

/** What to do to one row, in this order: clear it, save it, add to its log. */
export interface RowWrite {
  readonly id: string;
  readonly clear: boolean;
  readonly row: Row | null;
  /** The log's new last entries. */
  readonly entries: readonly string[];
}

/** PostgreSQL cannot index long text, so a longer id ends in a digest. */
const READABLE_LENGTH = 200;

function ascii(key: string): string {
  return key.replace(/[^ -~]|%/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A short ASCII name for any key. Keys with a common prefix sort together. */
export function rowId(key: string): string {
  const id = ascii(key);
  return id.length <= READABLE_LENGTH ? id : id.slice(0, READABLE_LENGTH) + sha256(id);
}

/** Every key with this prefix has an id from `from` up to, but not including, `before`. */
export function idRange(prefix: string): { from: string; before: string } {
  const from = ascii(prefix).slice(0, READABLE_LENGTH);
  return { from, before: `${from}\x7f` };
}

export function isLive(row: Row | undefined, now: number): row is Row {
  return row !== undefined && (row.expiresAt === null || row.expiresAt > now);
}

export function rowWrite(key: string, write: Write, stored: Row | undefined, now: number): RowWrite {
  const id = rowId(key);
  // An expired row may not be swept yet, and its log must not pass to the record that replaces it.
  const kept = !write.deleted && isLive(stored, now) ? stored : undefined;
  const entries = write.appended.map((entry) => JSON.stringify(entry));
  const logLength = (kept?.logLength ?? 0) + entries.length;
  const record = write.record
    ? { value: JSON.stringify(write.record.value), expiresAt: write.record.expiresAt ?? null }
    : kept;
  const row = record && { id, key: JSON.stringify(key), value: record.value, expiresAt: record.expiresAt, logLength };
  return { id, clear: stored !== undefined && !kept, row: row ?? null, entries };
}
