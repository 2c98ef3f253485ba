import { createGuard, loadPolicy } from "esclusa";
import { postgresStore } from "esclusa/postgres";
import { sqliteStore } from "esclusa/sqlite";

export const POLICY = loadPolicy(new URL("policy.json", import.meta.url));
export const TOKEN = "canary-bank-token-0123456789";

export const payment = (memo) => ({ account: "ACC-1", amount: 5, memo });

/** A guard as an application makes one, from the built package. */
export function openGuard(location, options = {}) {
  const store = location.startsWith("postgres:") ? postgresStore(location) : sqliteStore(location);
  // Each race and each kill leaves an unanswered approval behind, all in one session.
  const maxApprovals = 10_000;
  return createGuard({
    policy: POLICY,
    store,
    credentials: [{ name: "bank", secret: TOKEN }],
    maxApprovals,
    ...options,
  });
}
