import { timerMs } from "../../core/duration.js";
import type { PolicyInput } from "../../policy/policy-schema.js";

export interface EgressCredential {
  readonly header: string;
  /** The header's whole value, with any prefix such as `Bearer `. */
  readonly value: string;
  readonly destinations: readonly string[];
}

export type EgressRules = NonNullable<PolicyInput["egress"]> & {
  /** URLs or origins that this call may reach: its checked URL targets and the policy's `allow.url` entries. */
  readonly origins?: readonly string[] | undefined;
  readonly credential?: EgressCredential | undefined;
  /** Skips the checks of name and address, for measuring what they stop. Never set this in production. */
  readonly unchecked?: boolean | undefined;
};

export interface Limits {
  readonly maxBytes: number;
  readonly timeoutMs: number;
  readonly redirects: number;
}

/** A longer timer would overflow and fire at once. */

export function limitsOf({ maxBytes = 10 * 2 ** 20, timeout = "30s", redirects = 5 }: EgressRules): Limits {
  return { maxBytes, timeoutMs: timerMs(timeout), redirects };
}
