import { Option } from "commander";
import { EsclusaError } from "../core/errors.js";
import { openStore } from "../store/open-store.js";
import type { Store } from "../store/store.js";

export interface StoreFlags {
  readonly store?: string | undefined;
}

/** `--store`, or ESCLUSA_STORE. A command that runs a guard opens it with `openStore(location, { create: true })`. */
export function storeOption(): Option {
  return new Option("--store <location>", "a SQLite file or a postgres:// URL").env("ESCLUSA_STORE");
}

/** For an operator's command: runs `work` on a store that exists already, then closes it. */
export async function withStore<Result>(flags: StoreFlags, work: (store: Store) => Promise<Result>): Promise<Result> {
  if (!flags.store) {
    throw new EsclusaError(
      "store_missing",
      "this command needs the store that your guard uses",
      "add --store FILE or --store postgres://..., or set ESCLUSA_STORE",
    );
  }
  const store = await openStore(flags.store);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}
