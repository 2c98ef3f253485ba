import { canonicalJson } from "../../core/digest.js";
import type { Store } from "../../store/store.js";
import { AUDIT_KEY, appendAudit } from "../audit/audit-record.js";
import { CONTROL_KEY, type Control, type Kill, type Quarantine, type Revocation, readControl } from "./control.js";

export interface Actor {
  /** Who did it, for the audit log. */
  readonly by: string;
}

/** Each change is stored and audited before it resolves, and doing one twice changes nothing more. */
export interface Controls {
  get(): Promise<Control>;
  kill(kill: Kill, actor: Actor): Promise<Control>;
  revive(kill: Kill, actor: Actor): Promise<Control>;
  shadow(on: boolean, actor: Actor): Promise<Control>;
  revoke(revocation: Revocation, actor: Actor): Promise<Control>;
  reinstate(revocation: Revocation, actor: Actor): Promise<Control>;
  quarantine(quarantine: Quarantine, actor: Actor): Promise<Control>;
}

export function createControls(store: Store): Controls {
  function change(action: string, { by }: Actor, edit: (control: Control) => Partial<Control>): Promise<Control> {
    return store.transact({ lock: [CONTROL_KEY, AUDIT_KEY] }, (transaction) => {
      const before = readControl(transaction);
      const changed = edit(before);
      const control = { ...before, ...changed };
      transaction.put(CONTROL_KEY, control);
      appendAudit(transaction, { type: "control", action, by, changed });
      return control;
    });
  }
  return {
    get: () => store.transact({ read: [CONTROL_KEY] }, readControl),
    kill: (kill, actor) => change("kill", actor, ({ kills }) => ({ kills: [...except(kills, kill), kill] })),
    revive: (kill, actor) => change("revive", actor, ({ kills }) => ({ kills: except(kills, kill) })),
    shadow: (shadow, actor) => change("shadow", actor, () => ({ shadow })),
    revoke: (item, actor) =>
      change("revoke", actor, ({ revocations }) => ({ revocations: [...except(revocations, item), item] })),
    reinstate: (item, actor) =>
      change("reinstate", actor, ({ revocations }) => ({ revocations: except(revocations, item) })),
    quarantine: (item, actor) =>
      change("quarantine", actor, ({ quarantines }) => ({ quarantines: [...except(quarantines, item), item] })),
  };
}

function except<Item>(items: readonly Item[], unwanted: Item): Item[] {
  return items.filter((item) => canonicalJson(item) !== canonicalJson(unwanted));
}
