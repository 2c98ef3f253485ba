import { randomBytes } from "node:crypto";

const POOL_BYTES = 2048;
let pool = "";
let used = 0;

/** Secure random digits. They are drawn in bulk, since each request to the system costs more than a decision. */
export function randomHex(digits: number): string {
  if (used + digits > pool.length) {
    pool = randomBytes(Math.max(POOL_BYTES, digits)).toString("hex");
    used = 0;
  }
  used += digits;
  return pool.slice(used - digits, used);
}
