import { HttpError } from "./http-error.js";

const WINDOW_MS = 60_000;

/** Returns a function that counts one request, and throws a 429 past the limit. A minute starts with its first request. */
export function rateLimit(perMinute: number): () => void {
  let count = 0;
  let endsAt = 0;
  return () => {
    const now = performance.now();
    if (now >= endsAt) [count, endsAt] = [0, now + WINDOW_MS];
    if (++count <= perMinute) return;
    const headers = { "retry-after": String(Math.ceil((endsAt - now) / 1000)) };
    throw new HttpError(429, "rate_limited", `This token may send ${perMinute} requests a minute.`, { headers });
  };
}
