import { isRecord } from "../../core/json.js";
import { CLASSES, type DataClass } from "../../core/vocabulary.js";
import type { Session } from "../api.js";
import type { Label } from "../session/label.js";
import {
  type AccessOptions,
  type Identities,
  identityKeys,
  type Owner,
  ownerOf,
  type Reader,
  readerOf,
  type Withheld,
} from "./access.js";
import { entryId, quarantineKey } from "./entry-record.js";
import { admit, type Recalled } from "./trail.js";

/** Take these from the index's metadata, never from a document's own text. */
export interface DocumentFacts {
  /** The document's address or id. All its chunks share it. */
  readonly origin: string;
  readonly tenant: string;
  /** Who may read it. `"tenant"` is every principal of its tenant. */
  readonly readers: Identities | "tenant";
  /** What the model will read. It lets the screen see it, and a reviewer learn where a value came from. */
  readonly text?: string | undefined;
  /** Default: internal. */
  readonly class?: DataClass | undefined;
  /** trusted: no attacker can write any of it. Default: untrusted. */
  readonly trust?: "trusted" | "untrusted" | undefined;
}

export interface RetrieverOptions<Document, Query> extends AccessOptions {
  readonly name: string;
  retrieve(query: Query, owner: Owner): readonly Document[] | Promise<readonly Document[]>;
  describe(document: Document): DocumentFacts | undefined;
}

export interface GuardedRetriever<Document, Query> {
  /** The documents that the principal may read, in the retriever's order. The session is labelled with them. */
  retrieve(query: Query): Promise<Document[]>;
}

/** The id by which a document is quarantined. */
export function documentId(tenant: string, origin: string): string {
  return entryId([tenant], origin);
}

export function guardRetriever<Document, Query = string>(
  session: Session,
  options: RetrieverOptions<Document, Query>,
): GuardedRetriever<Document, Query> {
  async function retrieve(query: Query): Promise<Document[]> {
    const reader = await readerOf(session, options.identities);
    const found = (await options.retrieve(query, ownerOf(session))).map((document) => {
      const facts = options.describe(document);
      return { document, facts, id: documentId(facts?.tenant ?? session.tenant, facts?.origin ?? "") };
    });
    const keys = found.map(({ id }) => quarantineKey(id));
    const marks = await session.guard.store.transact({ read: keys }, (store) => keys.map((key) => store.get(key)));

    const admitted: (Recalled & { document: Document })[] = [];
    for (const [index, { document, facts, id }] of found.entries()) {
      const reason = marks[index] ? "quarantined" : whyWithheld(facts, session.tenant, reader);
      if (reason) options.onWithheld?.({ id, reason });
      else if (facts) {
        admitted.push({ document, id, text: facts.text, label: labelOf(facts), origins: [facts.origin], written: [] });
      }
    }
    await admit(session, `retriever ${options.name}`, admitted);
    return admitted.map(({ document }) => document);
  }

  return { retrieve };
}

/** Metadata goes missing in real indexes whatever its type says, and a gap must not read as "anyone". */
function whyWithheld(facts: DocumentFacts | undefined, tenant: string, reader: Reader): Withheld["reason"] | undefined {
  if (!facts?.origin || !facts.tenant || !areReaders(facts.readers)) return "unlabelled";
  const { readers, class: dataClass = "internal" } = facts;
  if (!CLASSES.includes(dataClass)) return "unlabelled";
  if (facts.tenant !== tenant) return "tenant";
  if (readers !== "tenant" && !reader.isAmong(identityKeys(readers))) return "access";
  return reader.isCleared(dataClass) ? undefined : "clearance";
}

function areReaders(readers: unknown): boolean {
  return readers === "tenant" || (isRecord(readers) && Object.values(readers).every(Array.isArray));
}

function labelOf({ trust, class: dataClass = "internal", readers }: DocumentFacts): Label {
  const named = readers === "tenant" ? [] : identityKeys(readers);
  return { tainted: trust !== "trusted", class: dataClass, readers: dataClass === "public" ? null : named };
}
