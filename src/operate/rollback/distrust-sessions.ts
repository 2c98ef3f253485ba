import { randomUUID } from "node:crypto";
import { readBundle } from "../../guard/control/bundle.js";
import { NO_ROLLOUT, releaseFor } from "../../guard/control/rollout.js";
import { asLost, type SessionRecord } from "../../guard/session/session-record.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { Store } from "../../store/store.js";
import type { Incident } from "./incident.js";

/** A database holds only so many locks in one transaction. */
const BATCH = 200;

/**
 * The withdrawn policy labelled what its sessions read, and may have trusted or vouched for the attacker's words.
 * So each of them goes on as lost: tainted, knowing no value, and with what it had spent.
 */
export async function distrustSessions(store: Store, { withdrawn, restored }: Incident): Promise<void> {
  if (!withdrawn[0]) return;
  const policy = loadPolicy((await readBundle(store, restored ?? withdrawn[0].id)).policy);
  const rollout = { ...NO_ROLLOUT, releases: withdrawn };
  const keys: string[] = [];
  for await (const [key, session] of store.scan<SessionRecord>("session/")) {
    if (releaseFor(rollout, session)) keys.push(key);
  }
  for (let start = 0; start < keys.length; start += BATCH) {
    const lock = keys.slice(start, start + BATCH);
    await store.transact({ lock }, (transaction) => {
      for (const key of lock) {
        const session = transaction.get<SessionRecord>(key);
        if (!session) continue;
        // Deleting the record drops its log of facts.
        transaction.delete(key);
        transaction.put(key, { ...asLost(policy, session), epoch: randomUUID() }, transaction.now + policy.idleMs);
      }
    });
  }
}
