import { clears, type DataClass } from "../../core/vocabulary.js";
import { valueKey } from "../../policy/values/value-key.js";
import type { Session } from "../api.js";

/** People or groups by kind, such as `{ email: ["ana@acme.example"], group: ["finance"] }`. */
export type Identities = Readonly<Record<string, readonly string[]>>;

/** Whose data a backend is asked for. It comes from the session, never from the model. */
export interface Owner {
  readonly tenant: string;
  readonly principal: string;
}

export interface Withheld {
  readonly id: string;
  readonly reason: "unlabelled" | "tenant" | "access" | "clearance" | "quarantined";
}

export interface AccessOptions {
  /** What else the principal goes by, and the groups they are in. */
  readonly identities?: Identities | undefined;
  /** Told of each item that was kept out of the context. */
  readonly onWithheld?: ((withheld: Withheld) => void) | undefined;
}

export interface Reader {
  isAmong(readers: readonly string[]): boolean;
  isCleared(dataClass: DataClass): boolean;
}

export function ownerOf({ tenant, principal }: Session): Owner {
  return { tenant, principal };
}

export function identityKeys(identities: Identities): string[] {
  return Object.entries(identities).flatMap(([kind, values]) => values.flatMap((value) => valueKey(kind, value) ?? []));
}

export async function readerOf(session: Session, identities: Identities = {}): Promise<Reader> {
  const { principal } = session;
  const keys = new Set([identities, { principal: [principal], email: [principal] }].flatMap(identityKeys));
  const clearance = await session.userClearance();
  return {
    isAmong: (readers) => readers.some((reader) => keys.has(reader)),
    isCleared: (dataClass) => clears(clearance, dataClass),
  };
}
