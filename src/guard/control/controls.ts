import { z } from "zod";
import { canonicalJson } from "../../core/digest.js";
import { valueSource } from "../../core/source.js";
import { validate } from "../../core/validate.js";
import { SINKS } from "../../core/vocabulary.js";
import type { Store } from "../../store/store.js";
import { type Actor, actorName } from "../audit/actor.js";
import { CONTROL_LOCK, changeControl } from "./change-control.js";
import { type Control, fetchControl, type Kill, type Quarantine, type Revocation, readControl } from "./control.js";
import { readRoster, requireKnown } from "./roster.js";

export type { Actor };

export interface Order extends Actor {
  /** Stores it even though no policy that has run on this store has that tool or credential. */
  readonly force?: boolean | undefined;
}

/** Each change is stored and audited before it resolves, and doing one twice changes nothing more. */
export interface Controls {
  get(): Promise<Control>;
  kill(kill: Kill, order: Order): Promise<Control>;
  /** Lifts exactly that kill. Others that cover the same calls stay. */
  revive(kill: Kill, actor: Actor): Promise<Control>;
  shadow(on: boolean, actor: Actor): Promise<Control>;
  revoke(revocation: Revocation, order: Order): Promise<Control>;
  reinstate(revocation: Revocation, actor: Actor): Promise<Control>;
  quarantine(quarantine: Quarantine, actor: Actor): Promise<Control>;
  /** Lifts exactly that quarantine. */
  lift(quarantine: Quarantine, actor: Actor): Promise<Control>;
}

// A misspelt key or sink would be stored, reported as done, and match the wrong calls or none.
const name = z.string().min(1).optional();
const killSchema = z.strictObject({ tool: name, sink: z.enum(SINKS).optional(), tenant: name });
const revocationSchema = z.strictObject({ name, tenant: name });
const quarantineSchema = z
  .strictObject({ since: z.number(), until: z.number(), tenant: name })
  .refine(({ since, until }) => since <= until, "put since before until");

export function checked<Schema extends z.ZodType>(what: string, value: unknown, schema: Schema): z.output<Schema> {
  return validate(valueSource(value, { file: what }), schema);
}

export function createControls(store: Store): Controls {
  function change(action: string, actor: Actor, edit: (control: Control) => Partial<Control>): Promise<Control> {
    const by = actorName(actor);
    return store.transact({ lock: CONTROL_LOCK }, (transaction) =>
      changeControl(transaction, action, by, edit(readControl(transaction))),
    );
  }

  return {
    get: () => fetchControl(store),
    async kill(given, order): Promise<Control> {
      const kill = checked("kill", given, killSchema);
      const roster = order?.force ? undefined : await readRoster(store);
      requireKnown(
        "tool",
        kill.tool,
        roster?.tools.map((tool) => tool.name),
      );
      return change("kill", order, ({ kills }) => ({ kills: [...except(kills, kill), kill] }));
    },
    async revive(given, actor): Promise<Control> {
      const kill = checked("kill", given, killSchema);
      return change("revive", actor, ({ kills }) => ({ kills: except(kills, kill) }));
    },
    async shadow(on, actor): Promise<Control> {
      return change("shadow", actor, () => ({ shadow: checked("shadow", on, z.boolean()) }));
    },
    async revoke(given, order): Promise<Control> {
      const item = checked("revocation", given, revocationSchema);
      const roster = order?.force ? undefined : await readRoster(store);
      requireKnown("credential", item.name, roster?.credentials);
      return change("revoke", order, ({ revocations }) => ({ revocations: [...except(revocations, item), item] }));
    },
    async reinstate(given, actor): Promise<Control> {
      const item = checked("revocation", given, revocationSchema);
      return change("reinstate", actor, ({ revocations }) => ({ revocations: except(revocations, item) }));
    },
    async quarantine(given, actor): Promise<Control> {
      const item = checked("quarantine", given, quarantineSchema);
      return change("quarantine", actor, ({ quarantines }) => ({ quarantines: [...except(quarantines, item), item] }));
    },
    async lift(given, actor): Promise<Control> {
      const item = checked("quarantine", given, quarantineSchema);
      return change("lift", actor, ({ quarantines }) => ({ quarantines: except(quarantines, item) }));
    },
  };
}

export function except<Item>(items: readonly Item[], unwanted: Item): Item[] {
  return items.filter((item) => canonicalJson(item) !== canonicalJson(unwanted));
}
