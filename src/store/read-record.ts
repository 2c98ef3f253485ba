import type { Store } from "./store.js";

/** One record, in a transaction of its own. */
export function readRecord<Value>(store: Store, key: string): Promise<Value | undefined> {
  return store.transact({ read: [key] }, (transaction) => transaction.get<Value>(key));
}
