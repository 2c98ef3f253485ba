import { randomBytes, randomUUID } from "node:crypto";
import { z } from "zod";
import { EsclusaError } from "../core/errors.js";
import { quote } from "../core/printable.js";
import { type Actor, actorName } from "../guard/audit/actor.js";
import { CANARIES_KEY, type Canary, type StoredCanaries } from "../guard/control/canary-finder.js";
import { CONTROL_LOCK, changeControl } from "../guard/control/change-control.js";
import { checked } from "../guard/control/controls.js";
import type { Store, Transaction } from "../store/store.js";

interface Registered extends Canary {
  /** It has caused a rollback. The attacker may know it by now, so it causes no other. */
  readonly spent?: boolean | undefined;
}

export interface NewCanary extends Actor {
  readonly name: string;
  /** Default: a random one. */
  readonly value?: string | undefined;
}

const MAX_CANARIES = 100;
/** A value that turns up by chance, or can be guessed, would let anyone cause a rollback. */
const MIN_CHARACTERS = 16;

const canarySchema = z
  .strictObject({
    name: z.string().regex(/^[A-Za-z][\w-]{0,39}$/, "name it with one word of up to 40 characters"),
    value: z
      .string()
      .trim()
      .max(500)
      .refine(
        (value) => value.replace(/[^a-z\d]/gi, "").length >= MIN_CHARACTERS,
        `give it at least ${MIN_CHARACTERS} Latin letters and digits that nobody could guess`,
      ),
  })
  .refine(({ name, value }) => !name.includes(value), "keep the value out of the name, which is audited");

/** Registers a canary, in place of any with that name, and gives the value to plant. */
export async function addCanary(store: Store, given: NewCanary): Promise<Canary> {
  const canary = checked("canary", { name: given.name, value: given.value ?? randomValue() }, canarySchema);
  await change(store, "add-canary", canary.name, given, (others) => {
    if (others.length < MAX_CANARIES) return [...others, canary];
    throw new EsclusaError("too_many_canaries", `a store holds ${MAX_CANARIES} canaries`, "remove one first");
  });
  return canary;
}

export async function removeCanary(store: Store, given: Actor & { readonly name: string }): Promise<void> {
  await change(store, "remove-canary", given.name, given, (others, existed) => {
    if (existed) return others;
    throw new EsclusaError(
      "canary_not_found",
      `no canary is named ${quote(given.name)}`,
      "see `esclusa rollout status`",
    );
  });
}

/** Names only: a value is shown once, when it is added. */
export function listCanaries(store: Store): Promise<{ name: string; spent: boolean }[]> {
  return store.transact({ read: [CANARIES_KEY] }, (transaction) =>
    registered(transaction).map(({ name, spent = false }) => ({ name, spent })),
  );
}

/** False when it was spent already, or removed. The transaction must lock `CANARIES_KEY`. */
export function spendCanary(transaction: Transaction, name: string): boolean {
  const canaries = registered(transaction);
  const fresh = canaries.find((canary) => canary.name === name && !canary.spent);
  if (fresh) save(transaction, canaries.with(canaries.indexOf(fresh), { ...fresh, spent: true }));
  return fresh !== undefined;
}

async function change(
  store: Store,
  action: string,
  name: string,
  actor: Actor,
  edit: (others: readonly Registered[], existed: boolean) => readonly Registered[],
): Promise<void> {
  const by = actorName(actor);
  await store.transact({ lock: [...CONTROL_LOCK, CANARIES_KEY] }, (transaction) => {
    const all = registered(transaction);
    const others = all.filter((canary) => canary.name !== name);
    save(transaction, edit(others, others.length < all.length));
    changeControl(transaction, action, by, { canaryRevision: randomUUID() }, { canary: name });
  });
}

function registered(transaction: Transaction): readonly Registered[] {
  return transaction.get<StoredCanaries>(CANARIES_KEY)?.canaries ?? [];
}

function save(transaction: Transaction, canaries: readonly Registered[]): void {
  transaction.put(CANARIES_KEY, { format: 1, canaries } satisfies StoredCanaries);
}

/** It has no mark by which a model could be told to leave it out. */
function randomValue(): string {
  return randomBytes(12).toString("hex");
}
