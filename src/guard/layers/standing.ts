import { type DataClass, higherClass } from "../../core/vocabulary.js";
import { weakCache } from "../../core/weak-cache.js";
import type { Policy } from "../../policy/policy.js";
import { valueKey } from "../../policy/values/value-key.js";
import type { Snapshot } from "../snapshot.js";

type Knowledge = Pick<Snapshot, "session" | "facts">;

/** What a session knows of one value. */
export interface Standing {
  /** The most it may receive; `undefined` when the value is unknown. */
  readonly clearance: DataClass | undefined;
  /** A person or the host gave it, rather than a list or a tool. */
  readonly named: boolean;
  /** The model may have spelt data into it. */
  readonly composed: boolean;
}

const FEW_READERS = 32;
const setOf = weakCache((readers: readonly string[]) => new Set(readers));

const UNKNOWN: Standing = { clearance: undefined, named: false, composed: true };

/** Pass `asReader: false` for data that the session's readers never saw, such as an attachment. */
export function standingOf(
  policy: Policy,
  { session, facts }: Knowledge,
  key: string | undefined,
  asReader: boolean = true,
): Standing {
  if (key === undefined) return UNKNOWN;
  const granted = session.scope.known[key];
  const approved = facts.approved.has(key);
  const named = granted !== undefined || approved || facts.named.has(key);
  const reader = isAmong(session.label.readers, key);
  const trusted = approved || policy.allow.lists(key) || facts.vouched.has(key);
  const internal = trusted || (reader && asReader) || policy.allow.matches(key);
  if (!named && !internal && !reader) return UNKNOWN;
  return {
    clearance: higherClass(granted ?? "public", internal ? "internal" : "public"),
    named,
    composed: !named && !trusted && !reader,
  };
}

function isAmong(readers: readonly string[] | null, key: string): boolean {
  return readers !== null && (readers.length > FEW_READERS ? setOf(readers).has(key) : readers.includes(key));
}

/** A link is known as a whole URL, or as a bare `mailto:` to a known address. */
export function isKnownLink(policy: Policy, knowledge: Knowledge, link: string): boolean {
  const key = /^mailto:[^?]*$/i.test(link) ? valueKey("email", link.slice("mailto:".length)) : valueKey("url", link);
  return standingOf(policy, knowledge, key).clearance !== undefined;
}
