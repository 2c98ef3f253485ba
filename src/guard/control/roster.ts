import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { suggestName } from "../../core/suggest-name.js";
import type { Sink } from "../../core/vocabulary.js";
import { weakCache } from "../../core/weak-cache.js";
import type { Policy } from "../../policy/policy.js";
import type { Store } from "../../store/store.js";
import { markerKey } from "../session/session-record.js";

/** The names in the policies that have run on a store. A kill with any other name is a typing mistake. */
export interface Roster {
  readonly tools: readonly { readonly name: string; readonly sink?: Sink | undefined }[];
  readonly credentials: readonly string[];
}

export const rosterKey = (policy: string): string => `roster/${policy}`;

const rosterOf = weakCache((policy: Policy) => {
  const rules = [...policy.tools.values()];
  const tools = rules.map(({ name, sink }) => ({ name, sink }));
  return { format: 1, tools, credentials: rules.flatMap((rule) => rule.credential ?? []) };
});

export function enrol(store: Store, policy: Policy): Promise<void> {
  const key = rosterKey(policy.digest);
  return store.transact({ lock: [key] }, (transaction) => {
    if (!transaction.get(key)) transaction.put(key, rosterOf(policy));
  });
}

/** `undefined` until a guard has opened a session on the store. */
export async function readRoster(store: Store): Promise<Roster | undefined> {
  const rosters: Roster[] = [];
  for await (const [, roster] of store.scan<Roster>(rosterKey(""))) rosters.push(roster);
  if (rosters.length === 0) return undefined;
  return {
    tools: rosters.flatMap((roster) => roster.tools),
    credentials: rosters.flatMap((roster) => roster.credentials),
  };
}

export function matchesNothing(cause: string, fix: string): EsclusaError {
  return new EsclusaError("matches_nothing", `${cause}, so nothing was changed`, `${fix} (force stores it regardless)`);
}

export function requireKnown(what: string, name: string | undefined, known: readonly string[] | undefined): void {
  if (name === undefined || !known || known.includes(name)) return;
  throw matchesNothing(
    `no policy on this store has the ${what} ${quote(name)}`,
    suggestName(name, [...new Set(known)]),
  );
}

/** Whether the tenant has ever had a session on the store. */
export async function hasTenant(store: Store, tenant: string): Promise<boolean> {
  // The key of a session with no id, less that id's closing quote and bracket.
  const prefix = markerKey({ tenant, id: "", principal: "" }).slice(0, -2);
  for await (const _ of store.scan(prefix)) return true;
  return false;
}
