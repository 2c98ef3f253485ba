import type { ToolRule } from "../../policy/policy.js";
import type { Transaction } from "../../store/store.js";
import { recordKey } from "../record-key.js";
import { joinLabels, type Label } from "../session/label.js";
import type { Runtime } from "./runtime.js";

/** The joined label of everything that tools wrote to one memory of one tenant. */
export interface MemoryLabel {
  readonly format: 1;
  readonly label: Label;
  readonly firstWrite: number;
  readonly lastWrite: number;
}

export function memoryKeys({ without, state }: Runtime, memories: ToolRule["writes"] = []): string[] {
  return without.has("memory")
    ? []
    : memories.map((memory) => recordKey("memory-label", state.identity.tenant, memory));
}

/** Runs before the write does, so that no reader can see the entry without its label. */
export function labelMemory(transaction: Transaction, key: string, writer: Label): void {
  const before = transaction.get<MemoryLabel>(key);
  const label = before ? joinLabels(before.label, writer) : writer;
  transaction.put(key, {
    format: 1,
    label,
    firstWrite: before?.firstWrite ?? transaction.now,
    lastWrite: transaction.now,
  } satisfies MemoryLabel);
}
