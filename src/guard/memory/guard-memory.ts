import { clears, type DataClass } from "../../core/vocabulary.js";
import type { Session } from "../api.js";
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
  const { store, controls } = session.guard;
  const idOf = (text: string): string => entryId([name, session.tenant, shared ? null : session.principal], text);

  function whyWithheld({ principal, label }: EntryRecord, reader: Reader): Withheld["reason"] | undefined {
    const readers = label.readers ?? [];
    const isSharedWithReader = shared && clears(shared, label.class) && (readers.length === 0 || reader.isAmong(readers));
    if (principal !== session.principal && !isSharedWithReader) return "access";
    return reader.isCleared(label.class) ? undefined : "clearance";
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
      const [reader, { quarantines }] = await Promise.all([readerOf(session, options.identities), controls.get()]);
      const keys = found.flatMap(({ id }) => [entryKey(id), quarantineKey(id)]);
      const labelled = await store.transact({ read: keys }, (stored) =>
        found.map(({ id, text }) => ({
          id,
          text,
          record: stored.get<EntryRecord>(entryKey(id)),
          marked: stored.get(quarantineKey(id)) !== undefined,
        })),
      );

      const admitted = labelled.flatMap(({ id, text, record, marked }) => {
        const withhold = (reason: Withheld["reason"]): [] => {
          options.onWithheld?.({ id, reason });
          return [];
        };
        // Without its record, a text could be anyone's: tainting the session would not make it safe to show.
        if (record?.version !== 1) return withhold("unlabelled");
        if (marked || quarantines.some((window) => wasWrittenIn(record, window))) return withhold("quarantined");
        const reason = whyWithheld(record, reader);
        return reason ? withhold(reason) : [{ id, text, ...record }];
      });
      await admit(session, `memory ${name}`, admitted);
      return admitted.map(toEntry);
    },
  };
}

function toEntry({ id, text, tenant, principal, label, origins }: MemoryEntry): MemoryEntry {
  return { id, text, tenant, principal, label, origins };
}
