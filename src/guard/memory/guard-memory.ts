import { clears, type DataClass } from "../../core/vocabulary.js";
import type { Transaction } from "../../store/store.js";
import type { Session } from "../api.js";
import { CONTROL_KEY, isQuarantined, readControl } from "../control/control.js";
import type { Label } from "../session/label.js";
import { type AccessOptions, type Owner, ownerOf, type Reader, readerOf, type Withheld } from "./access.js";
import { type EntryRecord, entryId, entryKey, quarantineKey } from "./entry-record.js";
import { labelEntry } from "./label-entry.js";
import { admit } from "./trail.js";

export interface MemoryOptions<Query> extends AccessOptions {
  readonly name: string;
  /** Stores a text. `read` must give it back unchanged, so split long texts before writing them. */
  write(text: string, entry: Owner & { readonly id: string }): unknown;
  read(query: Query, owner: Owner): readonly string[] | Promise<readonly string[]>;
  /** The tenant's other principals may read entries up to this class. Default: only the writer reads an entry. */
  readonly shared?: DataClass | undefined;
}

export interface MemoryEntry extends Owner {
  readonly id: string;
  readonly text: string;
  readonly label: Label;
  readonly origins: readonly string[];
}

export interface GuardedMemory<Query> {
  /** Stores a text under the session's label. A summary is written the same way, by a session that read its parts. */
  write(text: string, options?: { readonly origin?: string | undefined }): Promise<MemoryEntry>;
  /** The entries that this session may read, in the backend's order. The session is labelled with them. */
  read(query: Query): Promise<MemoryEntry[]>;
}

/** Wraps any store of texts. Labels stay in the guard's store, so the backend can neither lose nor forge one. */
export function guardMemory<Query = string>(session: Session, options: MemoryOptions<Query>): GuardedMemory<Query> {
  const { name, shared } = options;
  const idOf = (text: string): string => entryId([name, session.tenant, shared ? null : session.principal], text);

  /** The record of an entry that may enter this context, or why it may not. */
  function check(stored: Transaction, id: string, reader: Reader): EntryRecord | Withheld["reason"] {
    const record = stored.get<EntryRecord>(entryKey(id));
    // Without its record, a text could be anyone's: tainting the session would not make it safe to show.
    if (record?.format !== 1) return "unlabelled";

    const control = readControl(stored);
    const inWindow = record.written.some(([from, to]) => isQuarantined(control, record.tenant, from, to));
    if (inWindow || stored.get(quarantineKey(id))) return "quarantined";
    if (record.principal !== session.principal && !isSharedWith(reader, record, shared)) return "access";
    return reader.isCleared(record.label.class) ? record : "clearance";
  }

  return {
    async write(text: string, { origin = `session ${session.id}` } = {}): Promise<MemoryEntry> {
      const id = idOf(text);
      // The label goes first, so that no reader meets the text under an older, cleaner one.
      const record = await labelEntry(session, { id, memory: name, origin });
      await options.write(text, { id, ...ownerOf(session) });
      return toEntry({ id, text, ...record });
    },

    async read(query: Query): Promise<MemoryEntry[]> {
      const found = (await options.read(query, ownerOf(session))).map((text) => ({ text, id: idOf(text) }));
      const reader = await readerOf(session, options.identities);
      const keys = [CONTROL_KEY, ...found.flatMap(({ id }) => [entryKey(id), quarantineKey(id)])];
      const checked = await session.guard.store.transact({ read: keys }, (stored) =>
        found.map(({ id, text }) => ({ id, text, outcome: check(stored, id, reader) })),
      );

      const admitted: (EntryRecord & MemoryEntry)[] = [];
      for (const { id, text, outcome } of checked) {
        if (typeof outcome === "string") options.onWithheld?.({ id, reason: outcome });
        else admitted.push({ id, text, ...outcome });
      }
      await admit(session, `memory ${name}`, admitted);
      return admitted.map(toEntry);
    },
  };
}

function isSharedWith(reader: Reader, { label, audience }: EntryRecord, shared: DataClass | undefined): boolean {
  const { class: dataClass, readers } = label;
  if (audience && !reader.isAmong(audience)) return false;
  if (shared === undefined || !clears(shared, dataClass)) return false;
  return readers === null || readers.length === 0 || reader.isAmong(readers);
}

/** A copy, since the in-memory store hands out the very objects that it keeps. */
function toEntry({ id, text, tenant, principal, label, origins }: MemoryEntry): MemoryEntry {
  return { id, text, tenant, principal, label: structuredClone(label), origins: [...origins] };
}
