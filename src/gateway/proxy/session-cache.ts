import { LRUCache } from "lru-cache";
import type { Guard, Session, SessionOptions } from "../../guard/api.js";

/**
 * Opens sessions, and keeps the recent ones at hand. The store stays the authority: a kept session still reads it on
 * every step, but only for the facts that are new, so a turn does not cost more as its session grows.
 */
export function sessionCache(guard: Guard): (options: SessionOptions) => Promise<Session> {
  const recent = new LRUCache<string, Session>({ max: 500, ttl: 60_000 });
  return async (options) => {
    const key = JSON.stringify(options);
    let session = recent.get(key);
    if (!session) {
      session = await guard.session(options);
      recent.set(key, session);
    }
    return session;
  };
}
